import { uniq } from 'es-toolkit/array';
import { combinableEvents, stores } from '../../../ripper/graph/groups.ts';
import type { GuiEvent, Model } from '../../../src/model/gui.ts';
import { hasRole, isInside } from '../../../src/model/identity.ts';
import type { Row } from '../../../src/model/suite.ts';
import type { Proposals, Strategy } from '../strategy.ts';

const RECORDS = 3;
const MOST_EVENTS = 16;

function isRepeated({ rows = 1, widget = '' }: GuiEvent): boolean {
  return rows > 1 || isInside(widget, 'row');
}

function ticksRecord(event: GuiEvent): boolean {
  return isRepeated(event) && event.gesture === 'click' && hasRole(event.widget, 'checkbox', 'switch');
}

/**
 * A fault that takes the wrong record, or too many, shows only among several of which one is unlike the others, and
 * often only once they are read back from storage.
 */
export const amongRecords: Strategy = {
  name: 'among-records',
  *propose({ model }): Proposals {
    yield { rows: rowsAmongRecords(model()) };
  },
};

function rowsAmongRecords(model: Model): Row[] {
  const events = combinableEvents(model);
  const senders = new Map(events.filter(({ submits }) => submits).map((event) => [event.id, event]));
  const adders = events
    .filter(isRepeated)
    .flatMap(({ path }) => path.flatMap((id) => senders.get(id) ?? []).slice(0, 1));
  return uniq(adders).flatMap((adder) => {
    const onRecords = events.filter(({ path }) => path.includes(adder.id)).slice(0, MOST_EVENTS);
    const adding = Array<string>(RECORDS).fill(adder.id);
    const ticking = onRecords.filter(ticksRecord).slice(0, 1);
    const readingBack = events.filter(({ gesture }) => gesture === 'reload' && stores(adder));
    const rowOf = (middle: GuiEvent[]): Row => [...adding, ...[...middle, ...readingBack].map(({ id }) => id)];
    // Tests take turns among the repeated rows, so of two that follow each other one leaves the first record alone.
    return onRecords.flatMap((event) => [...(isRepeated(event) ? [rowOf([event])] : []), rowOf([...ticking, event])]);
  });
}
