/** Stands for a text that the app holds already. */
export const DUPLICATE = 'duplicate';

/** The texts that most often break apps, by the names of their blocks. Unlike kinds come first. */
export const FREE_TEXTS: ReadonlyMap<string, string> = new Map([
  ['leading zeros', '007'],
  ['markup', `<b>walnut</b> &amp; "quince's" \\ $& %s`],
  ['padded', '  walnut  '],
  ['blank', '   '],
  ['non-Latin', 'Ωμέγα 日本語 שלום 🌰 é'],
  ['null', 'null'],
  ['long', 'walnut '.repeat(43).trim()],
  ['true', 'true'],
  ['exponent', '1e3'],
  ['decimal', '-1.50'],
  ['zero', '0'],
  ['hexadecimal', '0x1F'],
  ['grouped digits', '1,000'],
  ['False', 'False'],
  ['NaN', 'NaN'],
  ['property name', 'constructor'],
]);
