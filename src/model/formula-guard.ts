/** What a spreadsheet would run, with any apostrophes before it. A signed number is no formula. */
const FORMULA = /^'*(?![-+]?\d+([.,]\d+)?$)\s*[-+=@]/;

/** An apostrophe makes a spreadsheet take the cell as text. */
export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
