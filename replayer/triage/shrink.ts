import { chunk, difference, sortBy } from 'es-toolkit/array';
import { rowInWords, type Step } from '../../src/model/action.ts';

/** So many shorter sequences are tried side by side. It is fixed, so that workers do not change the result. */
const AT_ONCE = 2;
const LONGEST_TAIL = 8;

/** Some faults spare the first row, and few the second too. */
const FIRST_ROWS = 2;

/** Gives the sequence, cut after the step that shows the fault, or nothing if it does not show. */
export type Shows<T extends { steps: readonly Step[] }> = (steps: readonly Step[], best: T) => Promise<T | undefined>;

/** Removes steps, and puts fields back to their base values, until nothing more can go or time is up. */
export async function shrink<T extends { steps: readonly Step[] }>(
  failing: T,
  shows: Shows<T>,
  mayGoOn: () => boolean,
  mayGoTogether: (start: number, size: number, best: T) => boolean = (): boolean => true,
): Promise<T> {
  let best = failing;
  const tried = new Set<string>();
  /** Steps that a failed attempt has left out. They are the last to be left out again. */
  const needed = new Set<Step>();

  async function improveBy(attempts: (readonly Step[])[]): Promise<boolean> {
    const novel = attempts.filter((steps) => !tried.has(JSON.stringify(steps)));
    for (const some of chunk(novel, AT_ONCE)) {
      if (!mayGoOn()) return false;
      for (const steps of some) tried.add(JSON.stringify(steps));
      const better = (await Promise.all(some.map((steps) => shows(steps, best)))).find(
        (result) => result !== undefined,
      );
      if (better) {
        best = better;
        return true;
      }
      for (const steps of some.filter(({ length }) => length === best.steps.length - 1))
        for (const step of difference(best.steps, steps)) needed.add(step);
    }
    return false;
  }

  const without = (size: number, stride: number): Step[][] =>
    Array.from({ length: Math.max(0, Math.ceil((best.steps.length - size) / stride)) }, (_, n) =>
      best.steps.toSpliced(n * stride, size),
    );

  // Most faults need only the last few steps.
  const tails = Array.from({ length: Math.min(LONGEST_TAIL, Math.max(0, best.steps.length - 1)) }, (_, n) =>
    best.steps.slice(-n - 1),
  );
  await improveBy(tails);
  for (let size = best.steps.length >> 1; size > 3; size >>= 1) while (await improveBy(without(size, size >> 1)));
  // A step on a later row needs the steps that made the earlier rows.
  const onEarlierRows = (): Step[][] => {
    const furthest = Math.max(0, ...best.steps.map(({ nth = 0 }) => nth));
    return Array.from({ length: Math.min(furthest, FIRST_ROWS) }, (_, row) =>
      best.steps.map((step) => onRowUpTo(step, row)),
    );
  };
  // An item goes only together with the menus that lead to it, hence runs of two and three.
  const runs = (size: number): Step[][] => without(size, 1).filter((_, start) => mayGoTogether(start, size, best));
  const singles = (): Step[][] =>
    sortBy(without(1, 1), [(steps): number => Number(difference(best.steps, steps).some((step) => needed.has(step)))]);
  while (await improveBy([...onEarlierRows(), ...runs(3), ...runs(2), ...singles(), ...atBase(best.steps)]));
  return best;
}

function onRowUpTo(given: Step, row: number): Step {
  const { nth = 0, ...step } = given;
  if (nth <= row) return given;
  return { ...step, ...(row > 0 && { nth: row }), label: step.label.replace(rowInWords(nth), rowInWords(row)) };
}

function atBase(steps: readonly Step[]): Step[][] {
  return steps.flatMap(({ base }, index) => (base ? [steps.with(index, base)] : []));
}
