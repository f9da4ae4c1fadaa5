import type { RunOptions } from '../src/browser/workers.ts';
import type { Step } from '../src/model/action.ts';
import type { Budget } from '../src/model/budget.ts';
import type { Symptom } from './causes.ts';
import { shrink } from './shrink.ts';
import type { Trial, Trials } from './trials.ts';

/** After shrinking, a symptom must show in each of these runs. Chance alone passes them all too seldom to matter. */
const CONFIRMATIONS: RunOptions[] = [{ fresh: true }, {}, {}];

export interface Sighting extends Symptom {
  trial: Trial;
}

export interface Inquiry {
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
  { trials, sight, isKnown, shrinking }: Inquiry,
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

  // Each run of a hang costs its time limit, and a long silence is proof enough.
  let sighting = hangs ? first : await attempt(first.steps, {}, first);
  if (sighting && trials.live)
    sighting = await shrink(
      sighting,
      (steps) => attempt(steps, { impatient: hangs }),
      () => !shrinking.spent,
    );
  if (sighting && isKnown(sighting)) return sighting;
  for (const options of hangs ? CONFIRMATIONS.slice(0, 1) : CONFIRMATIONS)
    sighting &&= await attempt(sighting.steps, options, sighting);
  return sighting;
}
