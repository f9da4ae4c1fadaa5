import { once } from 'es-toolkit/function';
import { escapeRegExp } from 'es-toolkit/string';
import { LOCALES } from './local-dates.ts';
import { AGE } from './moments.ts';

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** One of each plural form that some language has. */
const COUNTS = [1, 2, 3, 5, 11, 21];
const ROUGHLY = '(?:(?:about|over|almost|less than) )?';

const anyAge = once((): RegExp => {
  const spellings = [...LOCALES, 'en', 'ja', 'th', 'zh', 'zh-TW'].flatMap((locale) => {
    const format = new Intl.RelativeTimeFormat(`${locale}-u-nu-latn`);
    // By the page's clock, what the server has just made lies years ahead.
    return COUNTS.flatMap((count) => [
      ...UNITS.map((unit) => format.format(-count, unit)),
      format.format(count, 'year'),
    ]);
  });
  const sources = spellings.map((age) => escapeRegExp(age).replace(/\s/g, '\\s?').replace(/\d+/, '\\d+'));
  const longestFirst = [...new Set(sources)].sort((a, b) => b.length - a.length);
  return new RegExp(`(?<![a-z\\d])(?:${ROUGHLY}(?:${AGE})|${longestFirst.join('|')})(?![a-z\\d])`, 'gi');
});

/** Where a text says how long ago something was, as ranges of characters. */
export function agesIn(text: string): [number, number][] {
  return [...text.matchAll(anyAge())].map(({ 0: age, index }) => [index, index + age.length]);
}
