import type { Trace } from './suite.ts';

/** Loading the page takes about as long as so many steps. */
export const LOAD_STEPS = 4;

export function costOf({ steps }: Trace): number {
  return LOAD_STEPS + steps.length;
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** One machine's part of a job. `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };

/** The positions of the shard's items, in order. The dearest item goes first, each to the shard that has least. */
export function shareOf(costs: readonly number[], { index, count }: Shard): number[] {
  const loads = Array<number>(count).fill(0);
  const own: number[] = [];
  for (const [position, cost] of [...costs.entries()].sort(([, a], [, b]) => b - a)) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = (loads[lightest] ?? 0) + cost;
    if (lightest === index - 1) own.push(position);
  }
  return own.sort((a, b) => a - b);
}

/** An order in which every stretch of items costs about as much as any other of its length. */
export function evenlyMixed<T>(items: readonly T[], weigh: (item: T) => number): T[] {
  return items
    .toSorted((a, b) => weigh(a) - weigh(b))
    .map((item, rank) => ({ item, place: (rank * GOLDEN_RATIO) % 1 }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/** For items that cost about as much as their neighbours. Dealing needs no measure on which shards might disagree. */
export function isDealtTo({ index, count }: Shard, position: number): boolean {
  return position % count === index - 1;
}
