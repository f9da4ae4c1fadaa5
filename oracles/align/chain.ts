/** An index on the left and one on the right. */
export type Pair = readonly [number, number];

interface Link {
  pair: Pair;
  weight: number;
  previous?: Link;
}

/**
 * The most pairs that rise on the right as they do on the left, by which they must be sorted.
 * Of equally long chains, the one that stays nearest to its positions wins.
 */
export function longestChain(pairs: readonly Pair[]): Pair[] {
  const lowest = pairs.reduce((least, [, right]) => Math.min(least, right), Number.POSITIVE_INFINITY);
  const size = pairs.reduce((most, [, right]) => Math.max(most, right - lowest + 1), 0);
  // A Fenwick tree of the best chain that ends below each position.
  const tree = new Array<Link | undefined>(size + 1);
  const bestUpTo = (position: number): Link | undefined => {
    let best: Link | undefined;
    for (let node = position; node > 0; node -= node & -node) best = heavier(best, tree[node]);
    return best;
  };
  for (const pair of pairs) {
    const position = pair[1] - lowest + 1;
    const previous = bestUpTo(position - 1);
    const nearness = 1 / (1 + Math.abs(pair[0] - pair[1])) / (pairs.length + 1);
    const link = { pair, previous, weight: (previous?.weight ?? 0) + 1 + nearness };
    for (let node = position; node <= size; node += node & -node) tree[node] = heavier(tree[node], link);
  }
  const chain: Pair[] = [];
  for (let link = bestUpTo(size); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

function heavier(one: Link | undefined, other: Link | undefined): Link | undefined {
  return (other?.weight ?? 0) > (one?.weight ?? 0) ? other : one;
}
