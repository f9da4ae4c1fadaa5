import { uniq } from 'es-toolkit/array';
import { getOrCreate } from '../../src/model/collections.ts';
import type { Group, GuiEvent, Model } from '../../src/model/gui.ts';
import { commonPlaces } from './common-places.ts';

/** Triples of more events than this cost more than a budget of minutes has. */
const LARGEST_GROUP = 10;

/** An event with no visible effect goes with so many neighbours on either side. */
const NEIGHBOURS = 2;

const OUTLASTS_THE_PAGE = /^(storage|cookie|database|request) |^page$/;

interface Draft {
  name: string;
  members: GuiEvent[];
}

export function combinableEvents({ events }: Pick<Model, 'events'>): GuiEvent[] {
  return events.filter(({ kind, given }) => kind === 'system' && !given?.ends);
}

/** The user's groups, and then learned ones for the events that those leave out. */
export function groupsOf(events: GuiEvent[], given: Group[] = []): Group[] {
  const spokenFor = new Set(given.flatMap((group) => group.events));
  const learned = learnedGroups(combinableEvents({ events })).filter(({ members }) =>
    members.some((event) => !spokenFor.has(event.id) && !isRestart(event)),
  );
  return [...given, ...learned.map(({ name, members }) => ({ name, events: members.map(({ id }) => id) }))];
}

export function stores({ changes }: GuiEvent): boolean {
  return changes.some((place) => OUTLASTS_THE_PAGE.test(place));
}

function isRestart({ gesture }: GuiEvent): boolean {
  return gesture === 'reload' || gesture === 'back';
}

/** Events that change the same widget or storage, with those that affect them. The smallest groups come first. */
function learnedGroups(combinable: GuiEvent[]): Draft[] {
  const events = combinable.filter((event) => !isRestart(event));
  const restarts = combinable.filter(isRestart);
  const isCommon = commonPlaces(events);
  const widened = ({ name, members }: Draft): Draft => ({
    name,
    members: withInfluencers(withSilentNeighbours(members, events, isCommon), members, events),
  });
  const drafts =
    events.length <= LARGEST_GROUP
      ? [{ name: 'all', members: events }]
      : withoutSubsets(bySharedChange(events).map(widened).flatMap(cut));
  // Reload and Back undo all that a page does not store, so they say something only beside events that store.
  return drafts
    .map(({ name, members }) => ({ name, members: members.some(stores) ? [...members, ...restarts] : members }))
    .filter(({ members }) => members.length > 1)
    .sort((a, b) => a.members.length - b.members.length);
}

function bySharedChange(events: GuiEvent[]): Draft[] {
  const changers = new Map<string, GuiEvent[]>();
  for (const event of events)
    for (const place of event.changes) getOrCreate(changers, place, (): GuiEvent[] => []).push(event);
  return [...changers].map(([name, members]) => ({ name, members }));
}

function withInfluencers(set: GuiEvent[], affected: GuiEvent[], events: GuiEvent[]): GuiEvent[] {
  return events.filter((event) => set.includes(event) || affected.some(({ id }) => event.affects.includes(id)));
}

/** Copy changes nothing that shows, or only what everything changes. It stands beside Paste, though. */
function withSilentNeighbours(set: GuiEvent[], events: GuiEvent[], isCommon: (place: string) => boolean): GuiEvent[] {
  const near = set.flatMap((member) => {
    const index = events.indexOf(member);
    return events
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
      .filter(({ window }) => window === member.window);
  });
  const members = new Set([...set, ...uniq(near).filter(({ changes }) => changes.every(isCommon))]);
  return events.filter((event) => members.has(event));
}

/** Cuts a large set into runs of neighbours that overlap by half. */
function cut({ name, members }: Draft): Draft[] {
  if (members.length <= LARGEST_GROUP) return [{ name, members }];
  const step = LARGEST_GROUP / 2 - 1;
  return Array.from({ length: Math.ceil(members.length / step) - 1 }, (_, n) => ({
    name: `${name}, part ${n + 1}`,
    members: members.slice(n * step, (n + 2) * step),
  }));
}

function withoutSubsets(drafts: Draft[]): Draft[] {
  const kept: Draft[] = [];
  for (const draft of drafts.toSorted((a, b) => b.members.length - a.members.length)) {
    if (!kept.some(({ members }) => draft.members.every((event) => members.includes(event)))) kept.push(draft);
  }
  return kept;
}
