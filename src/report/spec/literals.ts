import type { Wording } from '../../model/transcript.ts';
import { printable } from '../words.ts';

export function stringLiteral(text: string): string {
  return `'${printable(text.replace(/[\\']/g, '\\$&'))}'`;
}

export function comment(text: string): string {
  return `// ${printable(text)}`;
}

/** A pattern that holds the wording, to its `start` and its `end` unless those are false. */
export function patternLiteral(wording: Wording, { start = true, end = true } = {}): string {
  const parts = wording.map((part) => printable(part.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')));
  const pattern = `${start ? '^' : ''}${parts.join('.*')}${end ? '$' : ''}`.replace(
    /^\^\.\*(?=.)|(?<=[^\\])\.\*\$$/g,
    '',
  );
  return `/${pattern || '.*'}/${wording.length > 1 ? 's' : ''}`;
}

/** A string where the wording is whole, else a pattern. */
export function wordingLiteral(wording: Wording): string {
  const [only, second] = wording;
  return only !== undefined && second === undefined ? stringLiteral(only) : patternLiteral(wording);
}

/** A condition that the text which `subject` gives has the wording. */
export function matching(subject: string, wording: Wording): string {
  return wording.length === 1
    ? `${subject} === ${wordingLiteral(wording)}`
    : `${patternLiteral(wording)}.test(${subject})`;
}

export function objectLiteral(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `{ ${given.map(([key, value]) => `${key}: ${value}`).join(', ')} }` : '';
}

/** guirip holds addresses relative to the start page, `/`. This says them relative to `baseURL`. */
export function fromBase(address: string): string {
  return /^\/([?#]|$)/.test(address) ? address.slice(1) : address.replace(/^\//, './');
}
