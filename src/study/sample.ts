import { type Random, randomBelow } from '../model/random.ts';

/** Gives a function that shuffles the items anew, in a time that grows with how many are taken and not with all. */
export function randomOrder<T>(items: readonly T[], random: Random): () => Iterable<T> {
  const deck = [...items];
  return function* (): Generator<T> {
    for (let place = 0; place < deck.length; place++) {
      const other = place + randomBelow(deck.length - place, random);
      const drawn = deck[other] as T;
      deck[other] = deck[place] as T;
      deck[place] = drawn;
      yield drawn;
    }
  };
}
