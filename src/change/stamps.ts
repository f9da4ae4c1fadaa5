import { createHash } from 'node:crypto';
import { withoutOrigin } from '../model/template.ts';

const LONG_WORD = /[\w+/=-]{16,}|\d{9,}/g;
const QUOTED = /(["'`])(?:\\.|(?!\1)[^\\\n])*\1|\d{9,}/g;
const HOST = /(?<=\/\/|\\\/\\\/)[\w.:-]+/g;

/** What bundlers add to the names of files. */
const FILE_STAMP = /(?<=[.-])[\w-]{8}(?=\.(?:m?js|css|svg|png|jpe?g|webp|woff2?)\b)/g;

/** What they add to scoped classes and attributes. A number with its unit, such as `100px`, is none. */
const NAME_STAMP = /(?<![a-z\d])(?!\d{1,7}[a-z]{0,4}(?![a-z\d]))(?=[a-z]*\d)[a-z\d]{5,}(?![a-z\d])/gi;

function blank(word: string): string {
  return '#'.repeat(word.length);
}

/** Blanks nonces, tokens and times, which differ from one reply to the next. Unlike a path or a name, they mix digits and cases throughout. */
function withoutTokens(text: string): string {
  const isToken = (word: string): boolean =>
    /\d{9}/.test(word) ||
    (/\d/.test(word) && (word.match(/\d+|[a-z][A-Z]/g)?.length ?? 0) > Math.max(1, word.length / 8));
  return text.replace(LONG_WORD, (word) => (isToken(word) ? blank(word) : word));
}

/** Blanks also what differs from one build or server to the next. */
export function withoutStamps(text: string, origin: string): string {
  const unstamped = withoutOrigin(text, origin).replace(FILE_STAMP, '#');
  return withoutTokens(unstamped).replace(NAME_STAMP, '#').replace(/#+/g, '#');
}

/** Texts with one key take the same probes. Of an inline script, it leaves out what a server writes into its strings. */
export function keyOfSource(text: string, isInline = false): string {
  const steady = isInline ? text.replace(QUOTED, (quoted) => withoutTokens(quoted.replace(HOST, blank))) : text;
  return createHash('sha1').update(steady).digest('base64');
}
