/** How many of the characters that two long values share are shown on either side of their difference. */
const CONTEXT = 60;
/** Whole words and numbers read better than the letters that differ. Chinese and Japanese have no spaces. */
const TOKEN = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}\p{M}]+|./gsu;

export interface Marked {
  before: string;
  differing: string;
  after: string;
}

/** Splits a value around the part in which it differs from another. */
export function markAgainst(value: string, other: string): Marked {
  const own: string[] = value.match(TOKEN) ?? [];
  const others: string[] = other.match(TOKEN) ?? [];
  const shortest = Math.min(own.length, others.length);
  let start = 0;
  while (start < shortest && own[start] === others[start]) start++;
  let tail = 0;
  while (start + tail < shortest && own.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const before = [...own.slice(0, start).join('')];
  const after = [...own.slice(own.length - tail).join('')];
  return {
    before: (before.length > CONTEXT ? '…' : '') + before.slice(-CONTEXT).join(''),
    differing: own.slice(start, own.length - tail).join(''),
    after: after.slice(0, CONTEXT).join('') + (after.length > CONTEXT ? '…' : ''),
  };
}
