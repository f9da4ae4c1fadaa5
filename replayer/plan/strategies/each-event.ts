import { eventRows } from '../event-rows.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** Every event once. */
export const eachEvent: Strategy = {
  name: 'each-event',
  *propose({ model }): Proposals {
    const { events } = model();
    yield { rows: eventRows(events, events.length) };
  },
};
