import { stepsUpToEachEvent } from '../../replayer/record/prefix.ts';
import { type MutantHits, reachOf } from '../instrument/hits.ts';
import { groupBy } from '../model/collections.ts';
import type { MatrixTest, Positions, SuiteKind } from '../model/matrix.ts';
import { LOAD_STEPS } from '../model/shard.ts';
import type { MeasuredTest } from './mutant-runner.ts';

/**
 * A measured test as the study sees it: by the events of its row, each with the steps that lead to it. `killedAfter`
 * counts steps. Of the mutants that the test reaches, only the `sampled` ones are listed.
 */
export function matrixTestOf(
  { test, hits }: MeasuredTest,
  kind: SuiteKind,
  killedAfter: Positions,
  sampled: ReadonlySet<string>,
): MatrixTest {
  // Steps in search of an event that never came are paid for too, and may show a fault.
  const ends = stepsUpToEachEvent(test).with(-1, test.steps.length);
  const positionAfter = (taken: number): number => ends.findIndex((end) => end >= taken);
  const latestFirst = [...groupBy(hits.keys(), (hit) => positionAfter(hits.get(hit) as number))]
    .sort(([a], [b]) => b - a)
    .map(([position, own]) => ({ position, reach: reachOf(own) }));
  const firstOf = (idsIn: (reach: MutantHits) => string[]): Positions =>
    Object.fromEntries(latestFirst.flatMap(({ position, reach }) => idsIn(reach).map((id) => [id, position])));
  const kills = Object.entries(killedAfter).filter(([, taken]) => taken <= test.steps.length);
  return {
    kind,
    row: test.row,
    ran: test.ran,
    costs: ends.map((end) => end + LOAD_STEPS),
    reached: firstOf(({ covered }) => covered.filter((id) => sampled.has(id))),
    killed: Object.fromEntries(kills.map(([id, taken]) => [id, positionAfter(taken)])),
    covered: {
      statement: firstOf(({ coverage }) => coverage.statement),
      decision: firstOf(({ coverage }) => coverage.decision),
      'modified-condition': firstOf(({ coverage }) => coverage['modified-condition']),
    },
  };
}
