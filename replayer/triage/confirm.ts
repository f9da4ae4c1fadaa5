import type { RunOptions } from '../../src/browser/runner.ts';
import type { Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Sighting, Symptom, Trial } from './causes.ts';
import { shrink } from './shrink.ts';
import type { Trials } from './trials.ts';

/** After shrinking, a symptom must show in each of these runs. Chance alone passes them all too seldom to matter. */
const CONFIRMATIONS: RunOptions[] = [{ fresh: true }, {}, {}];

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
    const trial = await trials.run(steps, options, earlier?.trial.expected);
    return trial && sight(trial);
  };

  // Each run of a hang costs its time limit, and one long silence is proof enough.
  const repeats = async (sighting: Sighting): Promise<Sighting | undefined> => {
    let last: Sighting | undefined = sighting;
    for (const options of hangs ? CONFIRMATIONS.slice(0, 1) : CONFIRMATIONS)
      last &&= await attempt(last.steps, options, last);
    return last;
  };

  const second = hangs ? first : await attempt(first.steps, {}, first);
  if (!second) return undefined;
  const shrunk = trials.live
    ? await shrink(
        second,
        (steps) => attempt(steps, { impatient: hangs }),
        () => !shrinking.spent,
      )
    : second;
  if (isKnown(shrunk)) return shrunk;
  // Shrinking may have followed a fluke.
  return (await repeats(shrunk)) ?? (shrunk === second || hangs ? undefined : repeats(second));
}
