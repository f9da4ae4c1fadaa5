import { EventNames, matcherOf } from '../../src/config/event-names.ts';
import type { Guidance } from '../../src/config/schema.ts';
import type { Given, GuiEvent, Model } from '../../src/model/gui.ts';
import type { Row } from '../../src/model/suite.ts';
import { groupsOf } from './groups.ts';

export const EXCLUDED = 'the config excludes it';

/** The model with the config's constraints applied, and with its groups. */
export function guided(model: Model, guidance: Guidance): Model {
  const names = new EventNames(guidance.events, model.events);
  const isExcluded = matcherOf(guidance, 'exclude');
  // By its id, the spelling in which the config names an excluded event.
  const excluded = new Map(
    model.events.flatMap(({ id, formerIds = [] }) =>
      [id, ...formerIds]
        .filter(isExcluded)
        .slice(0, 1)
        .map((named): [string, string] => [id, named]),
    ),
  );
  const kept = (ids: string[]): string[] => (excluded.size > 0 ? ids.filter((id) => !excluded.has(id)) : ids);
  const ids = kept(model.events.map(({ id }) => id));
  const named = (list: string[]): string[] => list.flatMap((name) => names.among(ids, name));

  const given = new Map<string, Given>();
  const give = (name: string, word: Given): void => {
    for (const id of named([name])) given.set(id, { ...given.get(id), ...word });
  };
  for (const name of Object.keys(guidance.events)) give(name, { name });
  for (const [name, { needs, disables, ends }] of Object.entries(guidance.constraints))
    give(name, {
      ...(needs && { needs: named(needs) }),
      ...(disables && { disables: named(disables) }),
      ...(ends && { ends }),
    });

  const events = model.events
    .filter(({ id }) => !excluded.has(id))
    .map(
      ({ given: _earlier, ...event }): GuiEvent => ({
        ...event,
        ...(given.has(event.id) && { given: given.get(event.id) }),
        path: kept(event.path),
        follows: kept(event.follows),
        enables: kept(event.enables),
        disables: kept(event.disables),
        affects: kept(event.affects),
      }),
    );
  const groups = Object.entries(guidance.groups).map(([name, members]) => ({
    name,
    events: [...new Set(named(members))],
  }));
  return {
    ...model,
    initial: kept(model.initial),
    events,
    groups: groupsOf(events, groups),
    skipped: [...model.skipped, ...[...excluded.values()].map((event) => ({ event, reason: EXCLUDED }))],
  };
}

/** The pairs whose second event the config keeps from running after the first. */
export function forbiddenPairs({ events }: Model): Row[] {
  return events.flatMap(({ id, given }) => given?.disables?.map((later) => [id, later]) ?? []);
}

/** Refuses a name in the config that stands for no event, or for several where it must be one. */
export function checkNames({ events, skipped }: Model, guidance: Guidance, untried: Iterable<string> = []): void {
  const names = new EventNames(guidance.events, events);
  const tested = events.map(({ id }) => id);
  const ids = [...tested, ...skipped.map(({ event }) => event), ...untried];
  const check = (where: string, list: readonly string[] = []): void => {
    const stranger = list.find((name) => names.among(ids, name).length === 0);
    if (stranger !== undefined) throw names.unknown(ids, stranger, `In the config, ${where}`, 'bad-config');
  };
  for (const [alias, name] of Object.entries(guidance.events)) check(`events.${alias}`, [name]);
  for (const [group, members] of Object.entries(guidance.groups)) check(`groups.${group}`, members);
  check('exclude', guidance.exclude);
  check('allowEvents', guidance.allowEvents);
  check('constraints', Object.keys(guidance.constraints));
  for (const [event, { needs = [], disables }] of Object.entries(guidance.constraints)) {
    check(`constraints.${event}.needs`, needs);
    check(`constraints.${event}.disables`, disables);
    for (const name of needs)
      EventNames.only(names.among(tested, name), name, `In the config, constraints.${event}.needs`, 'bad-config');
  }
}
