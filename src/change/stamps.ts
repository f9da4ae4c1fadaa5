import { createHash } from 'node:crypto';
import { withoutOrigin } from '../model/template.ts';

const LONG_WORD = /[\w+/=-]{16,}|\d{9,}/g;

/** What bundlers add to the names of files. */
const FILE_STAMP = /(?<=[.-])[\w-]{8}(?=\.(?:m?js|css|svg|png|jpe?g|webp|woff2?)\b)/g;

/** What they add to scoped classes and attributes. A number with its unit, such as `100px`, is none. */
const NAME_STAMP = /(?<![a-z\d])(?!\d{1,7}[a-z]{0,4}(?![a-z\d]))(?=[a-z]*\d)[a-z\d]{5,}(?![a-z\d])/gi;

/** Blanks nonces, tokens and times, which differ from one reply to the next. All offsets still hold. */
function withoutTokens(text: string): string {
  return text.replace(LONG_WORD, (word) => (/\d/.test(word) ? '#'.repeat(word.length) : word));
}

/** Blanks also what differs from one build or server to the next. */
export function withoutStamps(text: string, origin: string): string {
  const unstamped = withoutOrigin(text, origin).replace(FILE_STAMP, '#');
  return withoutTokens(unstamped).replace(NAME_STAMP, '#').replace(/#+/g, '#');
}

/** Equal for texts that differ in no more than their nonces, and so take the same probes. */
export function keyOfSource(text: string): string {
  return createHash('sha1').update(withoutTokens(text)).digest('base64');
}
