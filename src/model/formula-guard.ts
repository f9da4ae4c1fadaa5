/** With any apostrophes before it. A spreadsheet may trim the cell first, and some take the full-width signs too. */
const FORMULA = /^'*([\t\r\n]|\s*[-+=@\uff0b\uff0d\uff1d\uff20])/;
const SIGNED_NUMBER = /^'*[-+]\d+([.,]\d+)?$/;

/** An apostrophe makes a spreadsheet take the cell as text. */
export function guardName(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

/** As a value, a signed number is no formula. */
export function guardFormula(text: string): string {
  return SIGNED_NUMBER.test(text) ? text : guardName(text);
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && guardFormula(cell) !== cell ? cell.slice(1) : cell;
}
