import { uniq } from 'es-toolkit/array';
import { randomBelow, seededRandom } from '../../../src/model/random.ts';
import type { Row } from '../../../src/model/suite.ts';
import type { Goal } from '../goals.ts';
import { quickRowsFor } from '../goals.ts';
import { feasibleGroups } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

const WALK_LENGTH = 20;
const WALKS_IN_PROPOSAL = 4;
const MOST_PROPOSALS = 10;

/** A covering array inside each group, then random walks for as long as the tests reach new states. */
export const longRows: Strategy = {
  name: 'long-rows',
  *propose(planning): Proposals {
    const { tracker, length, config } = planning;
    // Up to one position more than there are events, an array needs no more rows than there are pairs.
    const arrays = feasibleGroups(planning).map(
      (events): Goal => ({
        events,
        criterion: 'covering-array',
        strength: 2,
        length: Math.min(length, events.length + 1),
      }),
    );
    let tests = yield { rows: quickRowsFor(arrays, config.seed), divisible: true };

    const random = seededRandom(config.seed);
    for (let count = 0; count < MOST_PROPOSALS && tests.some((test) => tracker?.reachedNewState(test)); count++) {
      const events = uniq(feasibleGroups(planning).flat());
      if (events.length < 2) return;
      const walk = (): Row =>
        Array.from({ length: WALK_LENGTH }, () => events[randomBelow(events.length, random)] ?? '');
      tests = yield { rows: Array.from({ length: WALKS_IN_PROPOSAL }, walk), divisible: true };
    }
  },
};
