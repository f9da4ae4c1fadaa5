import { groupBy } from '../model/collections.ts';
import type { MatrixFault, MatrixTest } from '../model/matrix.ts';
import { atRandom, type Chooser, chanceOf, type KillCount, killCountOf, killCountWithout } from './chances.ts';
import { prefixOf } from './prefixes.ts';
import type { PerFault } from './statistics/interval.ts';

/**
 * The tests with an event that was seen to run the fault's function, as a code map would have it. Only other tests
 * count as having seen that, since a test is chosen before it runs.
 */
export function aimedAt({ entry }: MatrixFault, tests: readonly MatrixTest[]): MatrixTest[] {
  if (entry === undefined) return [];
  const seenIn = groupBy(tests, ({ ran, covered }) => ran[(covered.statement[entry] ?? 0) - 1]);
  return tests.filter((test) => test.row.some((event) => seenIn.get(event)?.some((other) => other !== test)));
}

/** Chooses among the tests that are aimed at the fault, and among the others with the steps that are left. */
export function aimed(tests: readonly MatrixTest[]): Chooser {
  const prefixes = new Map(tests.map((test) => [test, prefixOf(test)]));
  const suite = [...prefixes.values()];
  return {
    ...atRandom('aimed tests', suite),
    chances(faults, steps): PerFault<MatrixTest> {
      const byFault = faults.map((fault) => {
        const chosen = new Set(aimedAt(fault, tests));
        const countOf = (isChosen: boolean): KillCount =>
          killCountOf(
            suite.filter(({ test }) => chosen.has(test) === isChosen),
            fault,
          );
        const [first, rest] = [countOf(true), countOf(false)];
        return (without?: MatrixTest): number => {
          const leftOut = without && prefixes.get(without);
          return without && chosen.has(without)
            ? chanceInTurn(killCountWithout(first, leftOut, fault), rest, steps)
            : chanceInTurn(first, killCountWithout(rest, leftOut, fault), steps);
        };
      });
      return { tests, values: (without) => byFault.map((chance) => chance(without)) };
    },
  };
}

function chanceInTurn(first: KillCount, rest: KillCount, budget: number): number {
  const spent = Math.min(budget, first.steps);
  return 1 - (1 - chanceOf(first, spent)) * (1 - chanceOf(rest, budget - spent));
}
