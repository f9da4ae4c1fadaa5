import { tabulate } from '../../criteria/counting.ts';
import { type Random, randomBelow, shuffled } from '../../model/random.ts';
import { LOAD_STEPS } from '../../model/shard.ts';
import type { Row } from '../../model/suite.ts';

/** The paper's pool. */
export const WALKS = { shortest: 2, longest: 20, perEvent: 5 };

/** Rounds in which every event starts one walk. An event's walks go on differently for as long as they can. */
export function walkRounds(events: readonly string[], rounds: number, length: number, random: Random): Row[][] {
  const starts = shuffled(events, random).map((first) => ({ first, seconds: shuffled(events, random) }));
  const anyEvent = (): string => events[randomBelow(events.length, random)] as string;
  return tabulate(rounds, (round) =>
    starts.map(({ first, seconds }) => [
      first,
      seconds[round % seconds.length] as string,
      ...tabulate(length - 2, anyEvent),
    ]),
  );
}

/** Walks are made shorter only where not even one from each event fits. */
export function walkLength(eventCount: number, steps: number): number {
  return Math.max(WALKS.shortest, Math.min(WALKS.longest, Math.floor(steps / eventCount) - LOAD_STEPS));
}
