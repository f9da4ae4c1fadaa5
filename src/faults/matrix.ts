import type { MatrixTest, Positions, Tag } from '../model/matrix.ts';
import type { RecordedTest } from '../model/suite.ts';
import type { Measured } from './bench.ts';
import { reachOf } from './instrument/hits.ts';

/** A measured test as the study sees it: by the events of its row, each with the steps that lead to it. */
export function matrixTestOf(
  { test, hits }: Measured,
  tags: Tag[],
  killedAfter: Positions,
  loadSteps: number,
): MatrixTest {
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
    costs: ends.map((end) => end + loadSteps),
    reached: firstOf(({ covered }) => covered),
    killed: Object.fromEntries(Object.entries(killedAfter).flatMap(([id, taken]) => entriesOf([id], taken))),
    covered: {
      statement: firstOf(({ coverage }) => coverage.statement),
      decision: firstOf(({ coverage }) => coverage.decision),
      'modified-condition': firstOf(({ coverage }) => coverage['modified-condition']),
    },
  };
}

/** The first is for the load. */
function stepsUpToEachEvent({ steps, ran }: RecordedTest): number[] {
  const ends = [0];
  for (const [index, { event }] of steps.entries()) if (event === ran[ends.length - 1]) ends.push(index + 1);
  return ends;
}
