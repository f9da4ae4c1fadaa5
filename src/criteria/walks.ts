import { type Random, randomBelow, shuffled } from '../model/random.ts';
import { range } from './counting.ts';

/** For each event, those that can follow it. */
export type Follows<T = string> = ReadonlyMap<T, readonly T[]>;

/**
 * Xie and Memon's walks, in rounds that start once from every event. The second events of a start's walks are drawn
 * without replacement for as long as they last, and later ones freely. A walk ends early where nothing can follow.
 */
export function randomWalks<T>(follows: Follows<T>, rounds: number, length: number, random: Random): T[][] {
  const starts = Array.from(follows, ([first, next]) => ({ first, seconds: shuffled(next, random) }));
  const walkFrom = (first: T, second: T | undefined): T[] => {
    const walk = [first];
    for (let event = second; event !== undefined && walk.length < length; ) {
      walk.push(event);
      const next = follows.get(event) ?? [];
      event = next[randomBelow(next.length, random)];
    }
    return walk;
  };
  return range(rounds).flatMap((round) =>
    shuffled(starts, random).map(({ first, seconds }) => walkFrom(first, seconds[round % seconds.length])),
  );
}
