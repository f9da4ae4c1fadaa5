import { type Random, randomBelow } from '../../model/random.ts';
import { tabulate } from '../counting.ts';
import type { IndexRow, Shape } from '../shape.ts';

/** An optimal t-cover: a de Bruijn sequence, cut into rows that overlap so that no tuple is lost at a cut. */
export function consecutiveCover(shape: Shape, random: Random): IndexRow[] {
  const { strength, length } = shape;
  const cycle = deBruijnCycle(shape, random);
  const stride = length - strength + 1;
  return tabulate(
    Math.ceil(cycle.length / stride),
    (index): IndexRow =>
      tabulate(length, (position): number => cycle[(index * stride + position) % cycle.length] as number),
  );
}

/**
 * A random cyclic sequence that holds every tuple once. Tuples are the edges of a graph, each from its first
 * t-1 symbols to its last t-1, and Hierholzer's algorithm walks them all.
 */
function deBruijnCycle({ symbols, strength }: Shape, random: Random): Int32Array {
  const edgeCount = symbols ** strength;
  const nodeCount = edgeCount / symbols;
  const edges = new Int32Array(edgeCount).map((_, edge): number => edge);
  const unusedAt = new Int32Array(nodeCount).fill(symbols);

  function takeEdge(node: number): number {
    const slot = node * symbols + randomBelow(unusedAt[node] as number, random);
    const edge = edges[slot] as number;
    edges[slot] = edges[node * symbols + --(unusedAt[node] as number)] as number;
    return edge;
  }

  const cycle = new Int32Array(edgeCount);
  const trail = [takeEdge(randomBelow(nodeCount, random))];
  for (let unwritten = edgeCount; unwritten > 0; ) {
    const node = (trail[trail.length - 1] as number) % nodeCount;
    if (unusedAt[node] === 0) cycle[--unwritten] = (trail.pop() as number) % symbols;
    else trail.push(takeEdge(node));
  }
  return cycle;
}
