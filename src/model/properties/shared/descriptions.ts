import { excerpt, quote } from '../../text.ts';
import type { Description, ValueChange } from './definition.ts';

const LONGEST_VALUE = 60;
const LONGEST_EXCERPT = 200;
/** How much of the common start is kept before the part that differs. */
const LEAD_IN = 20;

/** As in `text of button "Save": expected "a", got "b"`. */
export const AS_VALUES: Description = { sentence: valuesSentence };

/** As in `checkbox "Done": expected checked, got not checked`. */
export function asFlag(undeclared: 'true' | 'false'): Description {
  const sentence = ({ widget, property, expected, actual }: ValueChange): string => {
    const said = (value: string = undeclared): string => {
      if (value === 'true') return property;
      return value === 'false' ? `not ${property}` : `${property} ${quote(value)}`;
    };
    return `${widget}: expected ${said(expected)}, got ${said(actual)}`;
  };
  return { sentence, undeclared };
}

function valuesSentence({ widget, property, expected, actual }: ValueChange): string {
  // A widget that is known by the very value that changed needs only its role.
  const ownWords = ` ${quote(expected ?? '')}`;
  const subject = widget.endsWith(ownWords) ? widget.slice(0, -ownWords.length) : widget;
  const start = startOfExcerpt(expected ?? '', actual ?? '');
  // The first part that differs may be masked noise, so the excerpt goes on to the last.
  const tail = commonEnd(expected ?? '', actual ?? '');
  const lengthFor = (value: string): number =>
    Math.min(LONGEST_EXCERPT, Math.max(LONGEST_VALUE, value.length - tail - start + LEAD_IN));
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
