import type { GuiEvent } from '../../../src/model/gui.ts';
import { EVENTS_TESTED_ALONE, eventRows } from '../event-rows.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** In a small app, every event from a clean start. In a large one, those that no walk has performed. */
export const eachEvent: Strategy = {
  name: 'each-event',
  *propose({ model, tracker }): Proposals {
    const { events } = model();
    const isDue = ({ id, kind }: GuiEvent): boolean =>
      !tracker || events.length <= EVENTS_TESTED_ALONE || (kind !== 'alike' && !tracker.performed.has(id));
    yield { rows: eventRows(events.filter(isDue), events.length) };
  },
};
