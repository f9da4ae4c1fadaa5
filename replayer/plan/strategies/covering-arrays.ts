import { quickRowsFor, type TupleGoal } from '../goals.ts';
import { feasibleGroups } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** A covering array of strength 2 inside each group. */
export const coveringArrays: Strategy = {
  name: 'covering-arrays',
  *propose(planning): Proposals {
    // Up to one position more than there are events, an array needs no more rows than there are pairs.
    const arrays = feasibleGroups(planning).map(
      (events): TupleGoal => ({
        events,
        criterion: 'covering-array',
        strength: 2,
        length: Math.min(planning.length, events.length + 1),
      }),
    );
    yield { rows: quickRowsFor(arrays, planning.config.seed), divisible: true };
  },
};
