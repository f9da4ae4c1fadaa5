import { chunk } from 'es-toolkit/array';
import type { RunOptions } from '../../src/browser/runner.ts';
import type { Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Difference } from '../../src/model/finding.ts';
import { mayShowIn, type Sighting, type Symptom, type Trial } from './causes.ts';
import { foresightOf, isBoundToFail } from './foresight.ts';
import { shortcutsOf } from './shortcuts.ts';
import { AT_ONCE, shrink } from './shrink.ts';
import type { Trials } from './trials.ts';

/** After shrinking, a symptom must show in each of these runs. Chance alone passes them all too seldom to matter. */
const CONFIRMATIONS: RunOptions[] = [{ fresh: true }, {}, {}];

const CODE = /[\w+/=-]*\d[\w+/=-]*|[\w+/=-]{16,}/g;

export interface ConfirmContext {
  trials: Trials;
  /** Finds the symptom in another trial. */
  sight(trial: Trial): Sighting | undefined;
  /** Whether a known cause accounts for it, which spares confirming it. */
  isKnown(symptom: Symptom): boolean;
  shrinking: Budget;
}

/** Shows the symptom again from a clean start, on the fewest steps. Gives nothing if it does not repeat. */
export async function confirm(first: Sighting, context: ConfirmContext): Promise<Sighting | undefined> {
  const { sight } = context;
  const short = await byShortcut(first, context);
  const confirmed = short && (await shrinkAndRepeat(short, context));
  // The shortcut may have shown a fluke, or noise that is all there was to the first symptom too.
  if (confirmed || !sight(first.trial)) return confirmed;
  const whole = await inFull(first, context);
  return whole && shrinkAndRepeat(whole, context);
}

/** The symptom on the first shortcut that shows it, less what a second run of the golden build varies. */
async function byShortcut(first: Sighting, context: ConfirmContext): Promise<Sighting | undefined> {
  const { trials, sight, shrinking } = context;
  const shortcuts = trials.live && !trials.alone && !hangs(first) ? shortcutsOf(first) : [];
  // The first is the likeliest by far.
  for (const some of [shortcuts.slice(0, 1), ...chunk(shortcuts.slice(1), AT_ONCE)]) {
    const short = (await Promise.all(some.map((steps) => attempt(steps, first, context)))).find(Boolean);
    if (short) {
      await trials.learnChance(short.steps, short.trial);
      if (sight(short.trial)) await trials.learnNoise(short.steps, short.trial);
      return sight(short.trial);
    }
    if (shrinking.spent) break;
  }
  return undefined;
}

async function inFull(first: Sighting, context: ConfirmContext): Promise<Sighting | undefined> {
  await context.trials.learnChance(first.steps, first.trial);
  if (!context.sight(first.trial)) return undefined;
  return hangs(first) ? first : again(first, {}, context);
}

async function shrinkAndRepeat(seen: Sighting, context: ConfirmContext): Promise<Sighting | undefined> {
  const { trials, shrinking, isKnown } = context;
  const shows = async (steps: readonly Step[], best: Sighting): Promise<Sighting | undefined> =>
    isBoundToFail(steps, best.trial.expected) ? undefined : attempt(steps, seen, context);
  const shrunk = trials.live
    ? await shrink(
        seen,
        shows,
        () => !shrinking.spent,
        ({ trial, steps }) => foresightOf(trial.expected, steps.length),
      )
    : seen;
  if (isKnown(shrunk)) return shrunk;
  // Shrinking may have followed a fluke.
  return (await repeats(shrunk, context)) ?? (shrunk === seen || hangs(seen) ? undefined : repeats(seen, context));
}

async function repeats(sighting: Sighting, context: ConfirmContext): Promise<Sighting | undefined> {
  const mayBelongToLogin = sighting.differences.every(differsOnlyInCodes);
  let last: Sighting | undefined = sighting;
  // Each run of a hang costs its time limit, and one long silence is proof enough.
  for (const options of hangs(sighting) ? CONFIRMATIONS.slice(0, 1) : CONFIRMATIONS)
    last &&= await again(last, { ...options, newLogin: options.fresh && mayBelongToLogin }, context);
  return last;
}

async function attempt(
  steps: readonly Step[],
  like: Symptom,
  { trials, sight }: ConfirmContext,
): Promise<Sighting | undefined> {
  const trial = await trials.tryOnce(steps, { impatient: hangs(like) }, (golden) => mayShowIn(golden, like));
  return trial && sight(trial);
}

async function again(
  earlier: Sighting,
  options: RunOptions,
  { trials, sight }: ConfirmContext,
): Promise<Sighting | undefined> {
  const trial = await trials.rerun(earlier.steps, options, earlier.trial.expected);
  return trial && sight(trial);
}

export function hangs({ differences }: Symptom): boolean {
  return differences.some(({ property }) => property === 'hang');
}

function differsOnlyInCodes({ expected, actual }: Difference): boolean {
  return expected?.replace(CODE, '') === actual?.replace(CODE, '');
}
