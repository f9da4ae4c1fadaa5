import { stepsUpToEachEvent } from '../../replayer/record/prefix.ts';
import { reachOf } from '../instrument/hits.ts';
import type { MatrixTest, Positions, Tag } from '../model/matrix.ts';
import { LOAD_STEPS } from '../model/shard.ts';
import type { MeasuredTest } from './mutant-runner.ts';

/** A measured test as the study sees it: by the events of its row, each with the steps that lead to it. */
export function matrixTestOf({ test, hits }: MeasuredTest, tags: Tag[], killedAfter: Positions): MatrixTest {
  const ends = stepsUpToEachEvent(test);
  const entriesOf = (ids: string[], taken: number): [string, number][] => {
    const position = ends.findIndex((end) => end >= taken);
    return position < 0 ? [] : ids.map((id) => [id, position]);
  };
  const firstOf = (idsIn: (reach: ReturnType<typeof reachOf>) => string[]): Positions =>
    Object.fromEntries([...hits].reverse().flatMap(([hit, taken]) => entriesOf(idsIn(reachOf([hit])), taken)));
  return {
    row: test.row,
    tags,
    ran: test.ran,
    costs: ends.map((end) => end + LOAD_STEPS),
    reached: firstOf(({ covered }) => covered),
    killed: Object.fromEntries(Object.entries(killedAfter).flatMap(([id, taken]) => entriesOf([id], taken))),
    covered: {
      statement: firstOf(({ coverage }) => coverage.statement),
      decision: firstOf(({ coverage }) => coverage.decision),
      'modified-condition': firstOf(({ coverage }) => coverage['modified-condition']),
    },
  };
}
