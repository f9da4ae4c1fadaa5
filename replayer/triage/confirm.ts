import { chunk } from 'es-toolkit/array';
import type { RunOptions } from '../../src/browser/runner.ts';
import type { Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Difference } from '../../src/model/finding.ts';
import type { Sighting, Symptom, Trial } from './causes.ts';
import { shortcutsOf } from './shortcuts.ts';
import { AT_ONCE, shrink } from './shrink.ts';
import { foresightOf, isBoundToFail } from './step-order.ts';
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
export async function confirm(
  first: Sighting,
  { trials, sight, isKnown, shrinking }: ConfirmContext,
): Promise<Sighting | undefined> {
  const hangs = first.differences.some(({ property }) => property === 'hang');
  const attempt = async (
    steps: readonly Step[],
    options: RunOptions,
    earlier?: Sighting,
  ): Promise<Sighting | undefined> => {
    const trial = await (earlier ? trials.run(steps, options, earlier.trial.expected) : trials.tryOnce(steps, options));
    return trial && sight(trial);
  };

  // Each run of a hang costs its time limit, and one long silence is proof enough.
  const repeats = async (sighting: Sighting): Promise<Sighting | undefined> => {
    let last: Sighting | undefined = sighting;
    for (const options of hangs ? CONFIRMATIONS.slice(0, 1) : CONFIRMATIONS)
      last &&= await attempt(
        last.steps,
        { ...options, newLogin: options.fresh && last.differences.every(mayBeIssued) },
        last,
      );
    return last;
  };

  /** The candidate has then shown it twice, and a second run of the golden build tells whether it is noise. */
  const byShortcut = async (): Promise<Sighting | 'noise' | undefined> => {
    const shortcuts = trials.live && !trials.alone && !hangs ? shortcutsOf(first) : [];
    // The first is the likeliest by far.
    for (const some of [shortcuts.slice(0, 1), ...chunk(shortcuts.slice(1), AT_ONCE)]) {
      const short = (await Promise.all(some.map((steps) => attempt(steps, {})))).find(Boolean);
      if (!short) continue;
      await trials.learnChance(short.steps, short.trial);
      if (sight(short.trial)) await trials.learnNoise(short.steps, short.trial);
      return sight(short.trial) ?? (sight(first.trial) ? undefined : 'noise');
    }
    return undefined;
  };

  const inFull = async (): Promise<Sighting | undefined> => {
    await trials.learnChance(first.steps, first.trial);
    if (!sight(first.trial)) return undefined;
    return hangs ? first : attempt(first.steps, {}, first);
  };

  const second = (await byShortcut()) ?? (await inFull());
  if (!second || second === 'noise') return undefined;
  const shrunk = trials.live
    ? await shrink(
        second,
        async (steps, best) =>
          isBoundToFail(steps, best.trial.expected) ? undefined : attempt(steps, { impatient: hangs }),
        () => !shrinking.spent,
        ({ trial, steps }) => foresightOf(trial.expected, steps.length),
      )
    : second;
  if (isKnown(shrunk)) return shrunk;
  // Shrinking may have followed a fluke.
  return (await repeats(shrunk)) ?? (shrunk === second || hangs ? undefined : repeats(second));
}

/** Whether the two values differ only in numbers and codes, such as a server issues to each login. */
function mayBeIssued({ expected, actual }: Difference): boolean {
  return expected?.replace(CODE, '') === actual?.replace(CODE, '');
}
