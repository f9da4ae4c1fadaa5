import { withoutTypedWords } from '../../src/model/template.ts';
import { MOMENT } from './moments.ts';

/** A word, number, id or moment. */
export interface Token {
  text: string;
  /** The spaces and punctuation before it. */
  lead: string;
  start: number;
  isMoment: boolean;
}

/** These scripts put no spaces between words, so each character counts as one. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])`;
const WORD = String.raw`[_-]{0,2}${LETTER}(?:${LETTER}|[_-]|(?<=\d)\.(?=\d))*`;
const GROUPED_NUMBER = String.raw`-?\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!${LETTER})`;
const WEB_TOKEN = String.raw`eyJ[\w-]+\.[\w-]+\.[\w-]*`;
/** Only as a whole quoted or assigned value, since a path has the same characters. */
const BASE64 = String.raw`(?<=[="])(?!/)(?=[\w+/]*[A-Z])(?=[\w+/]*\d)[A-Za-z\d+/]{22,}={0,2}(?=["&]|$)`;
const ESCAPE = '%[2-7][0-9A-F]';
const TOKEN = new RegExp(
  `(?<escaped>${ESCAPE})|(?<moment>${MOMENT})|${[WEB_TOKEN, BASE64, GROUPED_NUMBER, WORD, UNSPACED].join('|')}`,
  'gu',
);

const HEX = /^[a-f]+(?:-[a-f]+)*$|^[A-F]+(?:-[A-F]+)*$/;
/** What a bug leaves where a value should be. */
const NO_VALUE = /(?<![A-Za-z])(?:undefined|null|NaN|Infinity|None|false|true)(?![a-z])/;
/** Shorter runs of hex letters are more often words. */
const SHORTEST_HEX = 6;

/** The last token is always an empty one, which holds the closing punctuation. */
export function tokenize(value: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: text, index: start, groups } of value.matchAll(TOKEN)) {
    if (groups?.escaped) continue;
    tokens.push({ text, lead: value.slice(end, start), start, isMoment: groups?.moment !== undefined });
    end = start + text.length;
  }
  return [...tokens, { text: '', lead: value.slice(end), start: value.length, isMoment: false }];
}

/** The token as a mask names it: codes and typed words change from state to state. */
export function neighbourOf(token: Token | undefined): string {
  if (!token) return '';
  const { text, isMoment } = token;
  return isMoment || /\d/.test(text) || (text.length >= SHORTEST_HEX && HEX.test(text)) ? '#' : withoutTypedWords(text);
}

/** The text with its codes and typed words blanked. */
export function patternOf(value: string): string {
  return tokenize(withoutTypedWords(value))
    .map((token) => token.lead + neighbourOf(token))
    .join('');
}

/** Whether both could be the number, time or id that belongs in one spot. */
export function areCodes(one: Token, other: Token): boolean {
  if (NO_VALUE.test(one.text) || NO_VALUE.test(other.text)) return false;
  if (isCode(one) && isCode(other)) return true;
  // One in seven random ids of six letters and digits has no digit.
  return one.text.length === other.text.length && (isMixed(one) || isMixed(other));
}

function isCode({ text, isMoment }: Token): boolean {
  return isMoment || /\d/.test(text) || HEX.test(text);
}

function isMixed({ text, isMoment }: Token): boolean {
  return !isMoment && /\d/.test(text) && /[g-z]/i.test(text);
}
