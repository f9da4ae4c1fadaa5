import { uniq, uniqBy } from 'es-toolkit/array';
import type { Step } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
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

/** For a suite that a person wrote: a name stays as it is, unless its event has changed. `idsOf` resolves one. */
export function renamedRows(rows: readonly Row[], renaming: Renaming, idsOf: (name: string) => string[]): string[][] {
  const known = new Map<string, string[]>();
  const renamedItem = (item: string): string[] => {
    const name = eventOf(item);
    const [id = name, ...others] = idsOf(name);
    const hasChanged = others.length === 0 && (renaming.renamed.has(id) || renaming.removed.has(id));
    return renamedRow([hasChanged ? id + item.slice(name.length) : item], renaming);
  };
  return rows.map((row) => row.flatMap((item) => getOrCreate(known, item, () => renamedItem(item))));
}

export function renamedModel(model: Model, renaming: Renaming): Model {
  const list = (ids: string[]): string[] => uniq(renamedRow(ids, renaming));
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
  const remaining = <T extends { events: string[] }>(all: T[]): T[] =>
    all.flatMap((one) => {
      const left = list(one.events);
      return left.length === 0 && one.events.length > 0 ? [] : { ...one, events: left };
    });
  return {
    ...model,
    ...(model.links && { links: remaining(model.links) }),
    ...(model.forms && { forms: remaining(model.forms) }),
    initial: list(model.initial),
    groups: remaining(model.groups),
    events: uniqBy(events, ({ id }) => id),
  };
}
