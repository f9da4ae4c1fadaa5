import { type FormattedNumber, plainText, readNumber } from './formatted-number.ts';
import { isNear, type Tolerance } from './tolerance.ts';

/** A number as a program writes it, which is read so in every locale. */
const BARE_NUMBER = /^-?\d+(\.\d+)?$/;
/** Beyond these digits a computed number has the errors of binary arithmetic: 0.1 + 0.2 is not 0.3. */
const SURE_DIGITS = 15;
/** Words, and signs such as $, % and <. Of each kind, an expectation that has any must have the page's. */
const LABELS = [/[\p{L}\p{M}]+/gu, /[\p{S}%‰\u066a]/gu];

/** Whether the page's text is what was expected: the same text, or one number each that are near enough. */
export function meetsExpectation(
  expected: string | number,
  actual: string,
  { locale, tolerance }: { locale: string; tolerance: Tolerance },
): boolean {
  if (plainText(String(expected)) === plainText(actual)) return true;
  const [wanted, shown] = [expectedNumber(expected, locale), readNumber(actual, locale)];
  // An account number may have more digits than a number holds.
  if (!wanted || !shown || Math.abs(wanted.value) > Number.MAX_SAFE_INTEGER) return false;
  const hasLabels = (kind: RegExp): boolean => {
    const labels = wanted.rest.match(kind);
    return !labels || String(labels) === String(shown.rest.match(kind));
  };
  return LABELS.every(hasLabels) && isNear(wanted.value, shown.value, tolerance);
}

function expectedNumber(expected: string | number, locale: string): FormattedNumber | undefined {
  if (typeof expected === 'number') return { value: Number(expected.toPrecision(SURE_DIGITS)), rest: '' };
  return BARE_NUMBER.test(expected.trim()) ? { value: Number(expected), rest: '' } : readNumber(expected, locale);
}
