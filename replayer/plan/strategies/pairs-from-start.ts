import { smokeRows } from '../event-rows.ts';
import { appSize } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

const MOST_EVENTS = 5;

/** In a tiny app, each pair of events as a test of its own. */
export const pairsFromStart: Strategy = {
  name: 'pairs-from-start',
  *propose(planning): Proposals {
    if (appSize(planning) <= MOST_EVENTS) yield { rows: smokeRows(planning.model()) };
  },
};
