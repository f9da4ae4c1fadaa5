import { type Random, randomBelow } from '../model/random.ts';

/** Gives a function that draws without replacement, in a time that grows with the draw and not with the items. */
export function sampler<T>(items: readonly T[], random: Random): (count: number) => T[] {
  const deck = [...items];
  return (count) => {
    for (let place = 0; place < count; place++) {
      const other = place + randomBelow(deck.length - place, random);
      const drawn = deck[other] as T;
      deck[other] = deck[place] as T;
      deck[place] = drawn;
    }
    return deck.slice(0, count);
  };
}
