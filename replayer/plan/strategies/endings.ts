import { feasibleEvents } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** Each event that ends a test after every other event, unless it hangs the page. */
export const endings: Strategy = {
  name: 'endings',
  *propose(planning): Proposals {
    const ends = planning
      .model()
      .events.filter(({ kind, follows, given }) => given?.ends || (kind === 'terminal' && follows.length > 0));
    const others = feasibleEvents(planning);
    yield { rows: ends.flatMap(({ id }) => others.map((first) => [first, id])) };
  },
};
