import type { Difference } from '../../src/model/finding.ts';
import { PROPERTIES, quote, UNDECLARED } from '../../src/model/state.ts';

const LONGEST_VALUE = 60;
const LONGEST_MESSAGE = 200;
/** How much of the common start is kept before the part that differs. */
const LEAD_IN = 20;

/** One line in plain words. A page's text cannot break it, or steer the terminal. */
export function describeDifference(difference: Difference): string {
  return sentenceOf(difference).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function sentenceOf({ kind, widget, property, expected, actual }: Difference): string {
  if (kind === 'crash') return `${property}: ${excerpt(actual ?? widget, 0, LONGEST_MESSAGE)}`;
  if (kind === 'unreachable') return `cannot ${expected ?? `reach ${widget}`}: it ${actual ?? 'is missing'}`;
  if (property === 'presence') return actual === 'absent' ? `${widget} is missing` : `unexpected ${widget}`;
  if (property === 'order')
    return `${widget} has moved${expected === actual ? '' : `: expected ${expected}, got ${actual}`}`;

  const undeclared = UNDECLARED.get(property);
  if (undeclared) {
    const said = (value = undeclared): string =>
      value === 'true' ? property : value === 'false' ? `not ${property}` : `${property} ${quote(value)}`;
    return `${widget}: expected ${said(expected)}, got ${said(actual)}`;
  }
  // A user's invariant has no expected value.
  if (expected === undefined && !PROPERTIES.some((known) => known === property))
    return `${widget}: ${property}${actual === undefined ? '' : `, got ${quote(actual)}`}`;

  // A widget that is known by the very value that changed needs only its role.
  const ownWords = ` ${quote(expected ?? '')}`;
  const subject = widget.endsWith(ownWords) ? widget.slice(0, -ownWords.length) : widget;
  const start = startOfExcerpt(expected ?? '', actual ?? '');
  // The first part that differs may be masked noise, so the excerpt goes on to the last.
  const tail = commonEnd(expected ?? '', actual ?? '');
  const lengthFor = (value: string): number =>
    Math.min(LONGEST_MESSAGE, Math.max(LONGEST_VALUE, value.length - tail - start + LEAD_IN));
  const shown = (value: string | undefined): string =>
    value ? JSON.stringify(excerpt(value, start, lengthFor(value))) : 'nothing';
  return `${subject === property ? subject : `${property} of ${subject}`}: expected ${shown(expected)}, got ${shown(actual)}`;
}

function startOfExcerpt(expected: string, actual: string): number {
  if (Math.max(expected.length, actual.length) <= LONGEST_VALUE) return 0;
  let common = 0;
  while (common < expected.length && expected[common] === actual[common]) common++;
  return Math.max(0, common - LEAD_IN);
}

function commonEnd(expected: string, actual: string): number {
  let common = 0;
  while (common < expected.length && expected.at(-1 - common) === actual.at(-1 - common)) common++;
  return common;
}

function excerpt(text: string, start: number, length: number): string {
  return `${start > 0 ? '…' : ''}${text.slice(start, start + length)}${start + length < text.length ? '…' : ''}`;
}
