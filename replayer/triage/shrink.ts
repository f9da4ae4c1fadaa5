import { chunk, compact, difference, minBy, partition, uniqBy } from 'es-toolkit/array';
import { rowInWords, type Step } from '../../src/model/action.ts';

/** So many shorter sequences are tried side by side. It is fixed, so that workers do not change the result. */
export const AT_ONCE = 2;
const LONGEST_TAIL = 8;

/** Some faults spare the first row, and few the second too. */
const FIRST_ROWS = 2;

/** Gives the sequence, cut after the step that shows the fault, or nothing if it does not show. */
export type Shows<T extends { steps: readonly Step[] }> = (steps: readonly Step[], best: T) => Promise<T | undefined>;

/** What a run of some steps says about fewer of them, which spares runs that cannot succeed. Steps are given by their indexes. */
export interface Foresight {
  /** The kept steps and the last, less those that need a dropped one, and with those that the last needs. */
  runnable(kept: readonly number[]): readonly number[];
  /** Whether a run of steps may be needless although none of them is alone: it leads nowhere, or opens what it uses. */
  goTogether(start: number, size: number): boolean;
}

const NO_FORESIGHT: Foresight = { runnable: (kept) => kept, goTogether: () => true };

/** Removes steps, and puts fields back to their base values, until nothing more can go or time is up. */
export async function shrink<T extends { steps: readonly Step[] }>(
  failing: T,
  shows: Shows<T>,
  mayGoOn: () => boolean,
  foresightOf: (best: T) => Foresight = (): Foresight => NO_FORESIGHT,
): Promise<T> {
  let best = failing;
  const failed = new Set<string>();
  /** Steps that a failed attempt has left out. They are the last to be left out again. */
  const needed = new Set<Step>();

  async function improveBy(attempts: (readonly Step[])[]): Promise<boolean> {
    const novel = uniqBy(attempts, keyOf).filter((steps) => !failed.has(keyOf(steps)));
    for (const some of chunk(novel, AT_ONCE)) {
      if (!mayGoOn()) return false;
      const results = await Promise.all(some.map((steps) => shows(steps, best)));
      for (const steps of some.filter((_, index) => !results[index])) {
        failed.add(keyOf(steps));
        if (steps.length === best.steps.length - 1) for (const step of difference(best.steps, steps)) needed.add(step);
      }
      const better = minBy(compact(results), ({ steps }) => steps.length);
      if (!better) continue;
      best = better;
      return true;
    }
    return false;
  }

  /** Each has one run of steps less, and whatever goes with that run. */
  const runnableWithout = (size: number): Step[][] => {
    const { steps } = best;
    const { runnable } = foresightOf(best);
    const all = [...steps.keys()];
    return chunk(all.slice(0, -1), size)
      .map((run) => runnable(difference(all, run)).flatMap((index) => steps[index] ?? []))
      .filter(({ length }) => length < steps.length);
  };

  const without = (size: number): Step[][] => {
    const { steps } = best;
    const { goTogether } = foresightOf(best);
    const starts = [...steps.keys()].slice(0, -size).filter((start) => size === 1 || goTogether(start, size));
    return starts.map((start) => steps.toSpliced(start, size));
  };

  // Most faults need only the last few steps.
  const tails = Array.from({ length: Math.min(LONGEST_TAIL, Math.max(0, best.steps.length - 1)) }, (_, n) =>
    best.steps.slice(-n - 1),
  );
  await improveBy([...lastOnEachWidget(best.steps), ...tails]);
  for (let size = best.steps.length >> 1; size > 2; size >>= 1) while (await improveBy(runnableWithout(size)));
  const smallCuts = (): Step[][] => {
    const [doubtful, likely] = partition(runnableWithout(1), (steps) =>
      difference(best.steps, steps).some((step) => needed.has(step)),
    );
    // Cuts that are predicted to fail come last, and are still tried, since the prediction may be wrong.
    return [...onEarlierRows(best.steps), ...likely, ...doubtful, ...[3, 2, 1].flatMap(without), ...atBase(best.steps)];
  };
  while (await improveBy(smallCuts()));
  return best;
}

/** A field that is filled again, or a form that is sent again, seldom needs the earlier times. */
function lastOnEachWidget(steps: readonly Step[]): Step[][] {
  const isLast = ({ widget, nth }: Step, index: number): boolean =>
    widget === undefined || !steps.slice(index + 1).some((later) => later.widget === widget && later.nth === nth);
  return steps.every(isLast) ? [] : [steps.filter(isLast)];
}

function keyOf(steps: readonly Step[]): string {
  return JSON.stringify(steps);
}

/** A step on a later row needs the steps that made the earlier rows. */
function onEarlierRows(steps: readonly Step[]): Step[][] {
  const furthest = Math.max(0, ...steps.map(({ nth = 0 }) => nth));
  return Array.from({ length: Math.min(furthest, FIRST_ROWS) }, (_, row) => steps.map((step) => onRowUpTo(step, row)));
}

function onRowUpTo(given: Step, row: number): Step {
  const { nth = 0, ...step } = given;
  if (nth <= row) return given;
  return { ...step, ...(row > 0 && { nth: row }), label: step.label.replace(rowInWords(nth), rowInWords(row)) };
}

function atBase(steps: readonly Step[]): Step[][] {
  return steps.flatMap(({ base }, index) => (base ? [steps.with(index, base)] : []));
}
