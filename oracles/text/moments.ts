import { DAY_MS } from '../../src/model/time.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

const MINUTE_MS = 60_000;
const MINUTES_A_DAY = 1440;
const CLOCK_SLACK_MINUTES = 2;

function spellings(names: string[]): string {
  const all = [...names, ...names.map((name) => name.slice(0, 3))];
  return `(?:${[...all, ...all.map((name) => name.toUpperCase())].join('|')})`;
}

const MONTH = String.raw`(?:Sept|${spellings(MONTHS)})(?!\p{L})`;
const DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\d|:\d)`;
const YEAR = String.raw`(?:19|20)\d\d(?!\d)`;
const SLASH = '(?:[-/.]|%2F)';
const COLON = '(?::|%3A)';

const DATE = `(?:${spellings(WEEKDAYS)},? )?(?:${[
  String.raw`${YEAR}${SLASH}\d\d?${SLASH}\d\d?`,
  String.raw`${YEAR}年\d\d?月\d\d?日`,
  String.raw`\d\d?${SLASH}\d\d?${SLASH}${YEAR}`,
  String.raw`\d\d?/\d\d?/\d\d`,
  String.raw`${MONTH}\.?  ?${DAY}(?:,? ${YEAR})?`,
  String.raw`${DAY}\.?[ -](?:of )?${MONTH}(?:\.?,?[ -]${YEAR})?`,
].join('|')})`;

const OFFSET = String.raw`(?:[+-]|%2B)\d\d(?:${COLON}?\d\d)?`;
const ZONE = String.raw`Z|\s?(?:GMT|UTC)(?:${OFFSET}|[+-]\d)?(?: \([\p{L} ]+ Time\))?|\s(?:[ECMP][SD]T|[CEW]ES?T|[BIJ]ST)`;
// An offset needs seconds before it, or the range 10:00-11:00 would be one time.
const SECONDS = String.raw`${COLON}\d\d(?:\.\d+)?(?: ?${OFFSET})?`;
const TIME = String.raw`(\d\d?)${COLON}([0-5]\d)(?:${SECONDS})?(?:\s?([AaPp])(?:[Mm]|\.[Mm]\.)(?!\p{L}))?(?:${ZONE})?`;
const JOINT = '(?:T|,? (?:at |- )?|%20|[+_])';
/** As the `date` command prints it. */
const YEAR_LAST = `${spellings(WEEKDAYS)} ${MONTH}  ?${DAY} ${TIME} ${YEAR}`;
export const AGE = String.raw`(?:\d+|an?|a few) (?:sec|second|min|minute|hour|day|week|month|year)s? ago|[Jj]ust now`;

/** A date, a time or both, in the usual spellings. The source of a regular expression with the `u` flag. */
export const MOMENT = String.raw`(?:${YEAR_LAST}|${DATE}(?:${JOINT}${TIME})?|${TIME}(?:,? (?:on )?${DATE})?|${AGE})(?![\dA-Za-z])`;

const A_DATE = new RegExp(DATE, 'u');
const A_TIME = new RegExp(TIME, 'u');
const A_MONTH = new RegExp(MONTH, 'u');
const DAY_AND_WORD = /(?<!\d)\d\d?\.?\s?\p{L}|\p{L}\.?\s\d\d?(?!\d)/u;
const EPOCH = /(?<![\d.])(\d{10})(?:\d{3}){0,3}(?!\d)/;

/** Whether the text may show some present, in any language. */
export function mayShowPresent(text: string): boolean {
  return /\d/.test(text) && (EPOCH.test(text) || A_TIME.test(text) || A_DATE.test(text) || DAY_AND_WORD.test(text));
}

export function showsPresent(token: string, nowMs: number): boolean {
  const date = A_DATE.exec(token)?.[0];
  if (date) return [-DAY_MS, 0, DAY_MS].some((shift) => namesDay(date, new Date(nowMs + shift)));
  const time = A_TIME.exec(token);
  if (time) return isTimeOfDay(time, nowMs);
  const seconds = EPOCH.exec(token)?.[1];
  return seconds !== undefined && Math.abs(Number(seconds) * 1000 - nowMs) <= DAY_MS;
}

function namesDay(date: string, when: Date): boolean {
  const [year, month, day] = [when.getUTCFullYear(), when.getUTCMonth() + 1, when.getUTCDate()];
  const numbers = date.replaceAll('%2F', '/').match(/\d+/g)?.map(Number).join();
  const monthName = A_MONTH.exec(date)?.[0].slice(0, 3).toLowerCase();
  if (monthName)
    return (
      MONTHS[month - 1]?.slice(0, 3).toLowerCase() === monthName && [`${day}`, `${day},${year}`].includes(numbers ?? '')
    );
  const orders = [year, year % 100].flatMap((written) => [
    [written, month, day],
    [day, month, written],
    [month, day, written],
  ]);
  return orders.some((order) => order.join() === numbers);
}

function isTimeOfDay([, hours, minutes, half]: RegExpExecArray, nowMs: number): boolean {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const shown = hour * 60 + Number(minutes);
  const utc = Math.floor(nowMs / MINUTE_MS);
  return [utc, utc - new Date(nowMs).getTimezoneOffset()].some((minute) => {
    const apart = Math.abs((minute % MINUTES_A_DAY) - shown);
    return Math.min(apart, Math.abs(MINUTES_A_DAY - apart)) <= CLOCK_SLACK_MINUTES;
  });
}
