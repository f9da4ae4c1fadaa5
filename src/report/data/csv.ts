import { stringify } from 'csv-stringify/sync';
import { guardName } from '../../model/formula-guard.ts';
import type { Mutation } from '../../model/mutation.ts';
import type { Cell, StudyResult } from '../../model/study.ts';

/** Empty where the result has no table. */
export function studyCsv({ table: { columns, rows } }: StudyResult): string {
  return columns.length === 0 ? '' : csvOf([columns, ...rows]);
}

/** A row for each fault that was judged, and a column for each test. A test that is not known to kill has no mark. */
export function killsCsv({ mutants, seeded, tests }: Mutation): string {
  const marks = (killedBy: string[]): Cell[] => {
    const killers = new Set(killedBy);
    return tests.map(({ id }) => (killers.has(id) ? 1 : null));
  };
  return csvOf([
    ['fault', 'change', ...tests.map(({ id }) => `test ${id}`)],
    ...seeded.flatMap(({ target, killedBy }) => (killedBy ? [[target, 'seeded build', ...marks(killedBy)]] : [])),
    ...mutants
      .filter(({ status }) => status !== 'Pending')
      .map(({ place: { file, start }, replacement, killedBy }) => [
        `${file}:${start.line}:${start.column}`,
        replacement,
        ...marks(killedBy),
      ]),
  ]);
}

function csvOf(rows: Cell[][]): string {
  // Quotes keep a name whole in a spreadsheet that splits on semicolons or tabs.
  return stringify(
    rows.map((row) => row.map(defused)),
    { quoted_string: true },
  );
}

/** Names come from the app under test. The library's own escape would also turn negative numbers into text. */
function defused(cell: Cell): Cell {
  return typeof cell === 'string' ? guardName(cell) : cell;
}
