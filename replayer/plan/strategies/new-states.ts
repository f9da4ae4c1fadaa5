import { randomBelow, seededRandom } from '../../../src/model/random.ts';
import type { Row } from '../../../src/model/suite.ts';
import { feasibleGroups } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

const ROWS_IN_PROPOSAL = 4;
const MOST_PROPOSALS = 10;

/** A start that is longer costs more to repeat than a new row does. */
const LONGEST_START = 16;

/** Extends the latest sequences that reached a new state, at random among the events that go with their last. */
export const newStates: Strategy = {
  name: 'new-states',
  *propose(planning, earlier): Proposals {
    const { tracker, length, config } = planning;
    const groups = feasibleGroups(planning);
    const random = seededRandom(config.seed);
    const extended = (start: Row): Row => {
      const events = groups.filter((group) => group.includes(start.at(-1) ?? '')).flat();
      return events.length > 0
        ? [...start, ...Array.from({ length }, () => events[randomBelow(events.length, random)] ?? '')]
        : [];
    };
    let tests = earlier;
    for (let count = 0; count < MOST_PROPOSALS; count++) {
      const starts = tests
        .map((test) => tracker?.startToNewState(test) ?? [])
        .filter((start) => start.length <= LONGEST_START);
      const rows = starts
        .map(extended)
        .filter((row) => row.length > 0)
        .slice(-ROWS_IN_PROPOSAL);
      if (rows.length === 0) return;
      tests = yield { rows };
    }
  },
};
