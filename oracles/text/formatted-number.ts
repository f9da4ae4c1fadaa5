import { uniq } from 'es-toolkit/array';
import { getOrCreate } from '../../src/model/collections.ts';

export interface FormattedNumber {
  /** As it is shown: 4.5 for `4.5%`. */
  value: number;
  /** The text around it, without its sign. */
  rest: string;
}

interface Notation {
  readonly pattern: RegExp;
  readonly decimals: string;
}

/** These mean the same in every locale. */
const GROUPS = " '’\u066c";
const ARABIC_DECIMAL = '\u066b';

const DASHES = /[\u2010-\u2013\u2212]/g;
const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?)`;
/** A dash after a word joins two things, and one between spaces parts them. */
const MINUS_BEFORE = new RegExp(
  String.raw`(?:^- |(?<!\p{L})-|(?<=(?<!\p{L})(?:[A-Z]{3}|kr))-)(?=(?:${CURRENCY} ?|% ?)?$)`,
  'u',
);
const MINUS_AFTER = /^-(?![\p{L}-])/u;
/** Brackets after a word, as in `Items (5)`, are no accountant's minus. */
const BRACKET_BEFORE = new RegExp(String.raw`(?<=^|: ?|${CURRENCY} ?)\((?= ?(?:${CURRENCY} ?)?$)`, 'u');
const BRACKET_AFTER = new RegExp(String.raw`(?<=^ ?(?:${CURRENCY}|%)? ?)\)`, 'u');

const notations = new Map<string, Notation>();

/** The number in a text, as a page writes it in the locale. Nothing, if the text holds none or several. */
export function readNumber(text: string, locale: string): FormattedNumber | undefined {
  const { pattern, decimals } = getOrCreate(notations, locale, (): Notation => notationOf(locale));
  const plain = plainText(text)
    .replace(DASHES, '-')
    .replace(/\p{Nd}/gu, asciiDigit);
  const [match, second] = plain.matchAll(pattern);
  if (!match || second) return undefined;
  const size = Number(match[0].replace(/\D/g, (mark): string => (decimals.includes(mark) ? '.' : '')));
  const [before, after] = [plain.slice(0, match.index), plain.slice(match.index + match[0].length)];
  if (BRACKET_BEFORE.test(before) && BRACKET_AFTER.test(after))
    return { value: -size, rest: `${before.replace(BRACKET_BEFORE, '')} ${after.replace(BRACKET_AFTER, '')}` };
  const negative = MINUS_BEFORE.test(before) || MINUS_AFTER.test(after);
  return {
    value: negative ? -size : size,
    rest: `${before.replace(MINUS_BEFORE, '')} ${after.replace(MINUS_AFTER, '')}`,
  };
}

/** Without what a reader cannot see: marks of direction, and the kind and number of spaces. */
export function plainText(text: string): string {
  return text
    .normalize()
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function notationOf(locale: string): Notation {
  // Some locales, such as de-AT and fr-CH, write money with other marks than plain numbers.
  const styles: Intl.NumberFormatOptions[] = [{}, { numberingSystem: 'latn' }, { style: 'currency', currency: 'USD' }];
  const parts = styles.flatMap((style): Intl.NumberFormatPart[] =>
    new Intl.NumberFormat(locale, style).formatToParts(1_234_567.5),
  );
  const marksOf = (type: string): string =>
    uniq(parts.flatMap((part): string[] => (part.type === type ? [part.value] : []))).join('');
  const decimals = marksOf('decimal') + ARABIC_DECIMAL;
  const [group, decimal] = [`[${marksOf('group')}${GROUPS}]`, `[${decimals}]`];
  // Groups of two come before the last in India.
  const whole = String.raw`[1-9]\d{0,2}(?:${group}\d{2,3})*${group}\d{3}(?!\d)|\d+`;
  return { decimals, pattern: new RegExp(String.raw`(?:${whole})(?:${decimal}\d+)?|(?<![\p{L}.])${decimal}\d+`, 'gu') };
}

/** Unicode keeps the digits of each script together, from zero to nine. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}
