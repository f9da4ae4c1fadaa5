import TinyQueue from 'tinyqueue';
import { BitSet } from './bit-set.ts';
import type { Requirements } from './requirements.ts';
import type { IndexRow } from './shape.ts';

/** A row as set cover sees it. */
export interface CoverOption {
  readonly index: number;
  readonly cost: number;
  /** The distinct requirements that it meets. */
  readonly meets: readonly number[];
}

interface Bid {
  readonly offer: CoverOption;
  worth: number;
}

/** Gives a function that makes the offer of each row in turn. */
export function offerMaker(requirements: Requirements): (row: IndexRow, index: number, cost: number) => CoverOption {
  const lastMetBy = new Int32Array(requirements.total);
  return (row: IndexRow, index: number, cost: number): CoverOption => {
    const meets: number[] = [];
    requirements.visitMet(row, (id): void => {
      if (lastMetBy[id] !== index + 1) meets.push(id);
      lastMetBy[id] = index + 1;
    });
    return { index, cost, meets };
  };
}

/**
 * Takes the offer that adds most for its cost, the earliest among equals, until none adds anything.
 * An offer's worth only falls, so it is counted again only when it comes to the top.
 */
export function pickGreedily(offers: readonly CoverOption[], total: number): CoverOption[] {
  const met = new BitSet(total);
  const bids = new TinyQueue<Bid>([], (one, other) => other.worth - one.worth || one.offer.index - other.offer.index);
  for (const offer of offers) bids.push({ offer, worth: offer.meets.length && offer.meets.length / offer.cost });

  const picked: CoverOption[] = [];
  for (let bid = bids.pop(); bid && met.size < total; bid = bids.pop()) {
    let gain = 0;
    for (const id of bid.offer.meets) if (!met.has(id)) gain++;
    if (gain === 0) continue;
    if (gain / bid.offer.cost < bid.worth) {
      bid.worth = gain / bid.offer.cost;
      bids.push(bid);
    } else {
      for (const id of bid.offer.meets) met.add(id);
      picked.push(bid.offer);
    }
  }
  return picked;
}

/** Drops the picks that later ones made needless, the dearest first. */
export function withoutRedundant(picked: readonly CoverOption[], total: number): CoverOption[] {
  const times = new Int32Array(total);
  for (const { meets } of picked) for (const id of meets) (times[id] as number)++;
  const kept: CoverOption[] = [];
  for (const offer of picked.toReversed().sort((one, other): number => other.cost - one.cost)) {
    if (offer.meets.some((id): boolean => times[id] === 1)) kept.push(offer);
    else for (const id of offer.meets) (times[id] as number)--;
  }
  return kept;
}
