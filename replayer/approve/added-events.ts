import { uniqBy } from 'es-toolkit/array';
import type { Model } from '../../src/model/gui.ts';

/** The stored model with these events of a later one added, and nothing else that the later one has learned. */
export function withEvents(stored: Model, later: Model, added: readonly string[]): Model {
  const ids = new Set([...stored.events.map(({ id }) => id), ...added]);
  const known = (list: string[]): string[] => list.filter((id) => ids.has(id));
  const joined = (own: string[], learned: string[] = []): string[] => [
    ...own,
    ...learned.filter((id) => added.includes(id)),
  ];
  const laterEvents = new Map(later.events.map((event) => [event.id, event]));
  const fresh = added.flatMap((id) => laterEvents.get(id) ?? []);
  const events = [
    ...stored.events.map((event) => {
      const { follows, enables } = laterEvents.get(event.id) ?? {};
      return { ...event, follows: joined(event.follows, follows), enables: joined(event.enables, enables) };
    }),
    ...fresh.map(({ path, follows, enables, disables, affects, ...event }) => ({
      ...event,
      path: known(path),
      follows: known(follows),
      enables: known(enables),
      disables: known(disables),
      affects: known(affects),
    })),
  ];
  const names = new Set(fresh.flatMap(({ window, leadsTo }) => [window, leadsTo]));
  const groups = later.groups.filter((group) => group.events.some((id) => added.includes(id)));
  return {
    ...stored,
    windows: uniqBy([...stored.windows, ...later.windows.filter(({ name }) => names.has(name))], ({ name }) => name),
    initial: joined(stored.initial, later.initial),
    events,
    groups: [
      ...stored.groups.filter(({ name }) => !groups.some((group) => group.name === name)),
      ...groups.map(({ name, events: members }) => ({ name, events: known(members) })),
    ],
  };
}
