import { groupBy } from '../../model/collections.ts';
import type { CoverageItems, Decision, Hit, Statement } from '../../model/mutant.ts';

export interface CoveringTest {
  name: string;
  hits: ReadonlySet<Hit>;
}

function lineRecords(statements: Statement[], hits: ReadonlySet<Hit>): string[] {
  const lines = [...groupBy(statements, ({ place }) => place.start.line)]
    .map(([line, own]) => ({ line, ran: own.some(({ hit }) => hits.has(hit)) }))
    .sort((a, b) => a.line - b.line);
  return [
    ...lines.map(({ line, ran }) => `DA:${line},${Number(ran)}`),
    `LF:${lines.length}`,
    `LH:${lines.filter(({ ran }) => ran).length}`,
  ];
}

function branchRecords(decisions: Decision[], hits: ReadonlySet<Hit>): string[] {
  const records = decisions
    .toSorted((a, b) => a.place.start.line - b.place.start.line)
    .flatMap(({ place, outcomes }, block) => {
      const isReached = outcomes.some((hit) => hits.has(hit));
      return outcomes.map(
        (hit, branch) => `BRDA:${place.start.line},${block},${branch},${isReached ? Number(hits.has(hit)) : '-'}`,
      );
    });
  return [...records, `BRF:${records.length}`, `BRH:${records.filter((record) => record.endsWith(',1')).length}`];
}

/** A tracefile, test by test, with a record for each file. Counts are 0 or 1, so a reader's sums are numbers of tests. */
export function* lcov(
  scripts: readonly CoverageItems[],
  tests: readonly CoveringTest[],
  pathOf = (file: string): string => file,
): Generator<string> {
  const fileOf = ({ place }: Statement | Decision): string => place.file;
  const statements = groupBy(
    scripts.flatMap((script) => script.statements),
    fileOf,
  );
  const decisions = groupBy(
    scripts.flatMap((script) => script.decisions),
    fileOf,
  );
  const files = [...new Set([...statements.keys(), ...decisions.keys()])].sort();
  for (const { name, hits } of tests) {
    const lines = files.flatMap((file) => [
      // lcov allows nothing else in a test's name.
      `TN:${name.replace(/\W/g, '_')}`,
      `SF:${pathOf(file).replace(/[\r\n]/g, ' ')}`,
      ...branchRecords(decisions.get(file) ?? [], hits),
      ...lineRecords(statements.get(file) ?? [], hits),
      'end_of_record',
    ]);
    yield lines.map((line) => `${line}\n`).join('');
  }
}
