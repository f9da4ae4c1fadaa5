/** A string, or a whole number too long for a double. */
const STRING_OR_LONG_NUMBER = /"(?:[^"\\]|\\.)*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g;
const SHIELDED_NUMBER = /"\\u0000(-?\d+)"/g;

/** JSON in one spelling, with its keys sorted. Any other text comes back as it is. */
export function canonicalJson(text: string): string {
  if (!/^\s*[[{]/.test(text)) return text;
  const shielded = text.replace(STRING_OR_LONG_NUMBER, (part) => (part.startsWith('"') ? part : `"\\u0000${part}"`));
  try {
    return JSON.stringify(JSON.parse(shielded), withSortedKeys).replace(SHIELDED_NUMBER, '$1');
  } catch (error) {
    if (error instanceof SyntaxError) return text;
    throw error;
  }
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}
