import { matchInOrder } from '../align/sequences.ts';
import { areCodes, neighbourOf, type Token, tokenize } from '../text/tokens.ts';
import { agree } from './agree.ts';
import { type Spot, spotAt, wholeValue } from './masks.ts';

/** Tokens of the first value that the second does not have. */
interface Hunk {
  start: number;
  end: number;
  varies: Spot['varies'];
}

/** Two unrelated sentences share this many words in a row by chance. */
const LONGEST_COINCIDENCE = 2;

/** The narrowest spots that make two values agree. */
export function spotsBetween(first: string, second: string): Spot[] {
  const tokens = tokenize(first);
  const hunks = joinWords(hunksOf(tokens, tokenize(second)), tokens);
  const hull: Hunk = { start: hunks[0]?.start ?? 0, end: hunks.at(-1)?.end ?? 0, varies: 'words' };
  const attempts = [hunks, [hull]].map((attempt) =>
    attempt.map(({ start, end, varies }) => spotAt(first, tokens, [start, end], varies)),
  );
  return attempts.find((spots) => agree(first, second, spots)) ?? [wholeValue(first)];
}

function hunksOf(first: Token[], second: Token[]): Hunk[] {
  // Codes are aligned as blanks, or an id that happens to equal another number would be paired with it.
  const keyOf = (token: Token): string => (neighbourOf(token) === '#' ? '#' : token.text);
  const hunks: Hunk[] = [];
  const compare = (index: number, one: Token | undefined, other: Token | undefined, isJoined: boolean): void => {
    if (!one || !other) return;
    if (one.lead !== other.lead && isJoined) hunks.push({ start: index, end: index, varies: 'words' });
    if (one.text !== other.text)
      hunks.push({ start: index, end: index + 1, varies: areCodes(one, other) ? 'code' : 'words' });
  };
  let [from, to] = [0, 0];
  for (const [left, right] of matchInOrder(first.map(keyOf), second.map(keyOf))) {
    const isEven = left - from === right - to;
    if (isEven)
      for (let index = from; index < left; index++) compare(index, first[index], second[to + index - from], true);
    else hunks.push({ start: from, end: left, varies: 'words' });
    compare(left, first[left], second[right], isEven);
    [from, to] = [left + 1, right + 1];
  }
  return hunks;
}

/** Joins free words with the hunks that they touch, and with other free words close by. */
function joinWords(hunks: Hunk[], tokens: Token[]): Hunk[] {
  const belongTogether = (one: Hunk, next: Hunk): boolean => {
    if (one.end === next.start) return one.varies === 'words' || next.varies === 'words';
    if (one.varies === 'code' || next.varies === 'code' || next.start - one.end > LONGEST_COINCIDENCE) return false;
    // Numbers and the keys of a query or of JSON are never there by chance.
    return tokens.slice(one.end, next.start).every((token) => neighbourOf(token) !== '#' && !/["=&]/.test(token.lead));
  };
  const joined: Hunk[] = [];
  for (let hunk of hunks) {
    for (let last = joined.at(-1); last && belongTogether(last, hunk); last = joined.at(-1)) {
      joined.pop();
      hunk = { start: last.start, end: hunk.end, varies: 'words' };
    }
    joined.push(hunk);
  }
  return joined;
}
