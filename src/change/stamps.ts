import { createHash } from 'node:crypto';
import { withoutOrigin } from '../model/template.ts';

const LONG_WORD = /[\w+/=-]{16,}|\d{9,}/g;

/** What bundlers add to the names of files, and of scoped classes and attributes. */
const STAMP =
  /(?<=[.-])[\w-]{8}(?=\.(?:m?js|css|svg|png|jpe?g|webp|woff2?)\b)|(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{5,}(?![a-z\d])/gi;

/** Blanks nonces, tokens and times, which differ from one reply to the next. All offsets still hold. */
function withoutTokens(text: string): string {
  return text.replace(LONG_WORD, (word) => (/\d/.test(word) ? '#'.repeat(word.length) : word));
}

/** Blanks also what differs from one build or server to the next. */
export function withoutStamps(text: string, origin: string): string {
  const isStamp = (word: string): boolean => !/^\d+[a-z]{0,4}$/.test(word) || word.length >= 8;
  return withoutTokens(withoutOrigin(text, origin).replace(STAMP, (word) => (isStamp(word) ? '#' : word))).replace(
    /#+/g,
    '#',
  );
}

/** Equal for texts that differ in no more than their nonces, and so take the same probes. */
export function keyOfSource(text: string): string {
  return createHash('sha1').update(withoutTokens(text)).digest('base64');
}
