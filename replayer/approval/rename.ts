import type { Step } from '../../src/model/action.ts';
import { unique, uniqueBy } from '../../src/model/collections.ts';
import { eventOf } from '../../src/model/fields.ts';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import type { Row } from '../../src/model/suite.ts';

/** What an approval does to the events. */
export interface Renaming {
  /** By the old id, a step of the event as it is now. */
  renamed: ReadonlyMap<string, Step>;
  removed: ReadonlySet<string>;
}

export function renamedRow(row: Row, { renamed, removed }: Renaming): string[] {
  return row.flatMap((item) => {
    const id = eventOf(item);
    return removed.has(id) ? [] : (renamed.get(id)?.event ?? id) + item.slice(id.length);
  });
}

export function renamedModel(model: Model, renaming: Renaming): Model {
  const list = (ids: string[]): string[] => unique(renamedRow(ids, renaming));
  const events = model.events
    .filter(({ id }) => !renaming.removed.has(id))
    .map((event): GuiEvent => {
      const { event: id = event.id, widget = event.widget, onto = event.onto } = renaming.renamed.get(event.id) ?? {};
      const { path, follows, enables, disables, affects } = event;
      const lists = {
        follows: list(follows),
        enables: list(enables),
        disables: list(disables),
        affects: list(affects),
      };
      return { ...event, id, widget, onto, path: renamedRow(path, renaming), ...lists };
    });
  return { ...model, initial: list(model.initial), events: uniqueBy(events, ({ id }) => id) };
}
