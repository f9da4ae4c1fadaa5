import { countUp, groupBy } from '../../src/model/collections.ts';
import { longestChain, type Pair } from './chain.ts';

/** An item without a key matches nothing. */
export type MatchKey = string | undefined;

/** The items on either side that lie between two pairs. */
export interface Gap<T> {
  left: readonly T[];
  right: readonly T[];
}

/** The exact method takes a table of this many cells at most. */
const LARGEST_TABLE = 250_000;

/** Pairs equal keys in order, as patience diff does: keys that occur once on each side go first. */
export function matchInOrder(left: readonly MatchKey[], right: readonly MatchKey[]): Pair[] {
  const pairs: Pair[] = [];
  const pending: Gap<number>[] = [{ left: keyedIndexes(left), right: keyedIndexes(right) }];
  for (let gap = pending.pop(); gap; gap = pending.pop()) {
    if (gap.left.length === 0 || gap.right.length === 0) continue;
    const anchors = anchorsOf(
      gap.left.map((index) => left[index]),
      gap.right.map((index) => right[index]),
    );
    if (anchors.length === 0) continue;
    for (const pair of itemsAt(gap, anchors)) pairs.push(pair);
    for (const rest of splitAt(gap, anchors)) pending.push(rest);
  }
  return pairs.sort((one, other) => one[0] - other[0]);
}

/** Pairs the nth occurrence of each key with its nth on the other side, wherever that is. */
export function matchAnywhere(left: readonly MatchKey[], right: readonly MatchKey[]): Pair[] {
  const positions = positionsOf(right);
  const seen = new Map<MatchKey, number>();
  return left.flatMap((key, index): Pair[] => {
    const match = positions.get(key)?.[countUp(seen, key)];
    return match === undefined ? [] : [[index, match]];
  });
}

export function itemsAt<T>({ left, right }: Gap<T>, pairs: readonly Pair[]): [T, T][] {
  return pairs.flatMap(([from, to]): [T, T][] => {
    const [one, other] = [left[from], right[to]];
    return one === undefined || other === undefined ? [] : [[one, other]];
  });
}

/** What rising pairs leave of a gap. */
export function splitAt<T>({ left, right }: Gap<T>, pairs: readonly Pair[]): Gap<T>[] {
  const gaps: Gap<T>[] = [];
  let [from, to] = [0, 0];
  for (const [leftEnd, rightEnd] of [...pairs, [left.length, right.length] as const]) {
    if (leftEnd > from || rightEnd > to)
      gaps.push({ left: left.slice(from, leftEnd), right: right.slice(to, rightEnd) });
    [from, to] = [leftEnd + 1, rightEnd + 1];
  }
  return gaps;
}

function keyedIndexes(keys: readonly MatchKey[]): number[] {
  return [...keys.keys()].filter((index) => keys[index] !== undefined);
}

function positionsOf(keys: readonly MatchKey[]): Map<MatchKey, number[]> {
  return groupBy(keyedIndexes(keys), (index) => keys[index]);
}

function anchorsOf(left: readonly MatchKey[], right: readonly MatchKey[]): Pair[] {
  if (left.length === right.length && left.every((key, index) => key === right[index]))
    return left.map((_, index) => [index, index]);
  const [onLeft, onRight] = [positionsOf(left), positionsOf(right)];
  const candidates = matchAnywhere(left, right);
  const lone = candidates.filter(
    ([index]) => onLeft.get(left[index])?.length === 1 && onRight.get(left[index])?.length === 1,
  );
  if (lone.length > 0 || candidates.length === 0) return longestChain(lone);
  return left.length * right.length <= LARGEST_TABLE ? commonSubsequence(left, right) : longestChain(candidates);
}

function commonSubsequence(left: readonly MatchKey[], right: readonly MatchKey[]): Pair[] {
  const width = right.length + 1;
  const table = new Uint16Array((left.length + 1) * width);
  const longest = (from: number, to: number): number => table[from * width + to] ?? 0;
  for (let from = left.length - 1; from >= 0; from--)
    for (let to = right.length - 1; to >= 0; to--)
      table[from * width + to] =
        left[from] === right[to]
          ? longest(from + 1, to + 1) + 1
          : Math.max(longest(from + 1, to), longest(from, to + 1));
  const pairs: Pair[] = [];
  for (let from = 0, to = 0; from < left.length && to < right.length; ) {
    if (left[from] === right[to]) pairs.push([from++, to++]);
    else if (longest(from + 1, to) >= longest(from, to + 1)) from++;
    else to++;
  }
  return pairs;
}
