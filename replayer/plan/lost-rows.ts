import { uniq } from 'es-toolkit/array';
import type { Paths } from '../../ripper/explore/paths.ts';
import { eventOf } from '../../src/model/fields.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';

/**
 * Where the candidate could not take a step, the rest of its test was not compared. Gives a row for each such rest,
 * with the events that no test has compared and that can be reached without that step.
 */
export function lostRows(
  batch: readonly RecordedTest[],
  judged: ReadonlyMap<RecordedTest, RecordedTest>,
  paths: Paths,
): Row[] {
  const cut = batch.filter((test) => (judged.get(test) ?? test).steps.length < test.steps.length);
  if (cut.length === 0) return [];
  const compared = new Set([...judged.values()].flatMap(({ steps }) => steps.map(({ event }) => event)));
  const rows = cut.map((test) => {
    const { steps = [], ran = [] } = judged.get(test) ?? {};
    const barred = test.steps[steps.length]?.event ?? '';
    return uniq(test.ran.slice(ran.length)).filter(
      (item) => eventOf(item) !== barred && !compared.has(item) && !paths.to(eventOf(item)).includes(barred),
    );
  });
  return rows.filter((row) => row.length > 0);
}
