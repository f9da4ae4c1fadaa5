import { stringify } from 'csv-stringify/sync';
import type { Cell, StudyResult } from '../model/study.ts';

// A spreadsheet may trim the cell first, and some take the full-width signs too.
const FORMULA = /^[\t\r\n]|^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]/;

/** Empty where the result has no table. */
export function studyCsv({ table: { columns, rows } }: StudyResult): string {
  if (columns.length === 0) return '';
  // Quotes keep a name whole in a spreadsheet that splits on semicolons or tabs.
  return stringify(
    [columns, ...rows].map((row) => row.map(defused)),
    { quoted_string: true },
  );
}

/** Names come from the app under test. The library's own escape would also turn negative numbers into text. */
function defused(cell: Cell): Cell {
  return typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : cell;
}
