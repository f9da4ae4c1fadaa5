import { meetGoals } from '../goals.ts';
import { feasibleEvents } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** All ordered pairs of events, adjacent and apart. */
export const pairs: Strategy = {
  name: 'pairs',
  propose(planning): Proposals {
    const { length } = planning;
    return meetGoals(
      () => [{ events: feasibleEvents(planning), criterion: 't-star-cover', strength: 2, length }],
      planning,
    );
  },
};
