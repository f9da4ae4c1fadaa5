import type { Argument } from '../../model/element-matcher.ts';
import type { Wording } from '../../model/patterns.ts';
import { textOrPattern } from '../../model/patterns.ts';
import { printable } from '../words.ts';

export function stringLiteral(text: string): string {
  return `'${printable(text.replace(/[\\']/g, '\\$&'))}'`;
}

export function comment(text: string): string {
  return `// ${printable(text)}`;
}

export function literal(value: Argument): string {
  if (typeof value === 'string') return stringLiteral(value);
  if (value instanceof RegExp) return `/${printable(value.source)}/${value.flags}`;
  if (Array.isArray(value)) return `[${value.map(stringLiteral).join(', ')}]`;
  return typeof value === 'object' ? objectLiteral(value) : String(value);
}

/** A condition that the text which `subject` gives has the wording. */
export function matching(subject: string, wording: Wording): string {
  const wanted = textOrPattern(wording);
  return typeof wanted === 'string' ? `${subject} === ${literal(wanted)}` : `${literal(wanted)}.test(${subject})`;
}

export function objectLiteral(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `{ ${given.map(([key, value]) => `${key}: ${value}`).join(', ')} }` : '';
}
