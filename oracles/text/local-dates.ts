import { DAY_MS } from '../../src/model/time.ts';

export const LOCALES =
  'ar bg bn ca cs da de el es et fa fi fr he hi hr hu id it ko lt lv ms nb nl pl pt pt-PT ro ru sk sl sr sv tr uk vi'.split(
    ' ',
  );

const STYLES: Intl.DateTimeFormatOptions[] = [
  { dateStyle: 'full' },
  { dateStyle: 'long' },
  { dateStyle: 'medium' },
  { day: 'numeric', month: 'short', year: 'numeric' },
  { day: 'numeric', month: 'long', weekday: 'long' },
  { day: 'numeric', month: 'long' },
];

let formats: Intl.DateTimeFormat[] | undefined;
let today: { day: number; pattern: RegExp } | undefined;

/** Where a text spells a day within one of the present in a language other than English, as ranges of characters. */
export function presentDatesIn(text: string, nowMs: number): [number, number][] {
  const days = [-DAY_MS, 0, DAY_MS].map((shift) => new Date(nowMs + shift));
  // The formats take a while to load, and few texts have the number of the day.
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  if (!days.some((day) => numbers.includes(day.getUTCDate()))) return [];
  const day = Math.floor(nowMs / DAY_MS);
  if (today?.day !== day) today = { day, pattern: patternOf(days) };
  return [...text.matchAll(today.pattern)].map(({ 0: date, index }) => [index, index + date.length]);
}

function patternOf(days: readonly Date[]): RegExp {
  formats ??= LOCALES.flatMap((locale) =>
    STYLES.map((style) => new Intl.DateTimeFormat(locale, { ...style, numberingSystem: 'latn', timeZone: 'UTC' })),
  );
  const dates = new Set(formats.flatMap((format) => days.map((day) => format.format(day))));
  const sources = [...dates]
    .filter((date) => /\p{L}/u.test(date))
    .sort((a, b) => b.length - a.length)
    .map((date) => date.replace(/[.()]/g, '\\$&').replace(/\s/g, '\\s'));
  // A date without a year must not be the start of one in another year.
  return new RegExp(String.raw`(?<![\p{L}\d]|\d{4}\S?\s)(?:${sources.join('|')})(?![\p{L}\d]|\D{1,5}\d{4})`, 'giu');
}
