/** A string, or a whole number too long for a double. */
const STRING_OR_LONG_NUMBER = /"(?:[^"\\]|\\.)*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g;
const SHIELDED_NUMBER = /"\\u0000(-?\d+)"/g;

/** JSON in one spelling, with its keys sorted. Any other text comes back as it is. */
export function canonicalJson(text: string): string {
  const value = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  return value === undefined ? text : textOfJson(value);
}

/** Gives nothing for a text that is no JSON. Long numbers keep their digits for `textOfJson`. */
export function parseJson(text: string): unknown {
  const shielded = text.replace(STRING_OR_LONG_NUMBER, (part) => (part.startsWith('"') ? part : `"\\u0000${part}"`));
  try {
    return JSON.parse(shielded);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A string has no quotes around it. */
export function textOfJson(value: unknown): string {
  const text = JSON.stringify(value, withSortedKeys).replace(SHIELDED_NUMBER, '$1');
  return text.startsWith('"') ? JSON.parse(text) : text;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}
