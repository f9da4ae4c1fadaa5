import { countUp } from '../../model/collections.ts';
import { centred, dot, varies } from './summary.ts';

/** Undefined where either side does not vary. */
export function pearson(xs: readonly number[], ys: readonly number[]): number | undefined {
  if (!varies(xs) || !varies(ys)) return undefined;
  const [x, y] = [centred(xs), centred(ys)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** Kendall's τ-b, in n log n. Undefined where either side does not vary. */
export function kendallTau(xs: readonly number[], ys: readonly number[]): number | undefined {
  if (!varies(xs) || !varies(ys)) return undefined;
  const [x, y] = [ranks(xs), ranks(ys)];
  const count = xs.length;
  // One number a point, which sorts by x and then by y. An inversion of y is then a discordant pair.
  const points = Float64Array.from(x, (rank, index) => rank * count + (y[index] as number)).sort();
  const discordant = inversions(Array.from(points, (point) => point % count));
  const pairs = (count * (count - 1)) / 2;
  const [tiedInX, tiedInY] = [tiedPairs(x), tiedPairs(y)];
  const concordant = pairs - tiedInX - tiedInY + tiedPairs(points) - discordant;
  return (concordant - discordant) / Math.sqrt((pairs - tiedInX) * (pairs - tiedInY));
}

/** From 0, and the same for equal values. */
function ranks(values: readonly number[]): number[] {
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  const rankOf = new Map(distinct.map((value, rank) => [value, rank]));
  return values.map((value) => rankOf.get(value) as number);
}

function tiedPairs(values: Iterable<number>): number {
  const seen = new Map<number, number>();
  let pairs = 0;
  for (const value of values) pairs += countUp(seen, value);
  return pairs;
}

/** Counts the ranks seen so far in a Fenwick tree. */
function inversions(sequence: readonly number[]): number {
  const tree = new Int32Array(sequence.length + 1);
  let found = 0;
  for (const [earlier, rank] of sequence.entries()) {
    found += earlier;
    for (let node = rank + 1; node > 0; node -= node & -node) found -= tree[node] as number;
    for (let node = rank + 1; node < tree.length; node += node & -node) (tree[node] as number)++;
  }
  return found;
}
