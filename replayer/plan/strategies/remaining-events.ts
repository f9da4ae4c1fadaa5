import type { GuiEvent } from '../../../src/model/gui.ts';
import { eventRows } from '../event-rows.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** The events that no test has performed yet: together, and then each of what is left alone. */
export const remainingEvents: Strategy = {
  name: 'remaining-events',
  *propose({ model, tracker }): Proposals {
    if (!tracker) return;
    const left = (): GuiEvent[] =>
      model().events.filter(({ id }) => !tracker.performed.has(id) && !tracker.isInfeasible(id));
    yield { rows: eventRows(left(), model().events.length) };
    yield { rows: left().map(({ id }) => [id]) };
  },
};
