import type { Tolerance } from '../../src/model/state.ts';
import { type FormattedNumber, plainText, readNumber } from './formatted-number.ts';
import { isNear } from './tolerance.ts';

/** A number as a program writes it, which is read so in every locale. */
const BARE_NUMBER = /^-?\d+(\.\d+)?$/;
/** Beyond these digits a computed number has the errors of binary arithmetic: 0.1 + 0.2 is not 0.3. */
const SURE_DIGITS = 15;
const MOST_DECIMALS = 6;
/** Words, and signs such as $, % and <. Of each kind, an expectation that has any must have the page's. */
const LABELS = [/[\p{L}\p{M}]+/gu, /[\p{S}%‰\u066a]/gu];

/** Whether the page's text is what was expected: the same text, or one number each that are near enough. */
export function meetsExpectation(
  expected: string | number,
  actual: string,
  { locale, tolerance }: { locale: string; tolerance: Tolerance },
  readActual = readNumber,
): boolean {
  if (plainText(String(expected)) === plainText(actual)) return true;
  const [wanted, shown] = [expectedNumber(expected, locale), readActual(actual, locale)];
  // An account number may have more digits than a number holds.
  if (!wanted || !shown || Math.abs(wanted.value) > Number.MAX_SAFE_INTEGER) return false;
  const hasLabels = (kind: RegExp): boolean => {
    const labels = wanted.rest.match(kind);
    return !labels || String(labels) === String(shown.rest.match(kind));
  };
  return LABELS.every(hasLabels) && isNear(wanted.value, shown.value, tolerance);
}

/** The page's text with the expected number in place of its own, where each has one and the expectation is no more. */
export function asPageWouldWrite(expected: string | number, actual: string, locale: string): string {
  const wanted = expectedNumber(expected, locale);
  const shown = readNumber(actual, locale);
  if (!wanted || !shown || wanted.rest.trim() || wanted.value * shown.value < 0) return String(expected);
  for (let digits = MOST_DECIMALS; digits >= 0; digits--) {
    for (const useGrouping of [true, false]) {
      const style = { useGrouping, minimumFractionDigits: digits, maximumFractionDigits: digits };
      const write = (value: number): string => plainText(Math.abs(value).toLocaleString(locale, style));
      const [own, right] = [write(shown.value), write(wanted.value)];
      if (plainText(actual).includes(own))
        return own === right ? String(expected) : plainText(actual).replace(own, right);
    }
  }
  return String(expected);
}

/** A server seldom writes its logs and its data in the page's locale. */
export function readServerNumber(text: string, locale: string): FormattedNumber | undefined {
  return expectedNumber(text, locale) ?? readNumber(text, 'en');
}

export function expectedInWords(expected: string | number): string {
  return String(typeof expected === 'number' ? Number(expected.toPrecision(SURE_DIGITS)) : expected);
}

function expectedNumber(expected: string | number, locale: string): FormattedNumber | undefined {
  if (typeof expected === 'number') return { value: Number(expected.toPrecision(SURE_DIGITS)), rest: '' };
  return BARE_NUMBER.test(expected.trim()) ? { value: Number(expected), rest: '' } : readNumber(expected, locale);
}
