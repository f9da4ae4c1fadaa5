import type { Proposals, Strategy } from '../strategy.ts';

/** A test of its own for each event that no test has performed yet. */
export const unperformedEvents: Strategy = {
  name: 'unperformed-events',
  *propose({ model, tracker }): Proposals {
    if (tracker) yield { rows: model().events.flatMap(({ id }) => (tracker.performed.has(id) ? [] : [[id]])) };
  },
};
