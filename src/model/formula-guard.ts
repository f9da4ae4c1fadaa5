/**
 * What a spreadsheet would run, with any apostrophes before it. It may trim the cell first, and some take the
 * full-width signs too. A signed number is no formula.
 */
const FORMULA = /^'*(?![-+]?\d+([.,]\d+)?$)([\t\r\n]|\s*[-+=@\uff0b\uff0d\uff1d\uff20])/;

/** An apostrophe makes a spreadsheet take the cell as text. */
export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
