import { uniq } from 'es-toolkit/array';
import { getOrCreate, groupBy } from '../../src/model/collections.ts';
import type { Group, GuiEvent, Model } from '../../src/model/gui.ts';
import { SELECTION } from '../../src/model/gui.ts';
import { commonPlaces } from './common-places.ts';
import { isMove, pagesOf } from './pages.ts';

/** Triples of more events than this cost more than a budget of minutes has. */
const LARGEST_GROUP = 10;

/** An event with no visible effect goes with so many neighbours on either side. */
const NEIGHBOURS = 2;

const STORE = /^(storage|cookie|database|request) /;

interface GroupDraft {
  name: string;
  members: GuiEvent[];
  isPart?: true;
}

export function combinableEvents({ events }: Pick<Model, 'events'>): GuiEvent[] {
  return events.filter(({ kind, given }) => kind === 'system' && !given?.ends);
}

/** The user's groups, and then learned ones for the events that those leave out. */
export function groupsOf(events: GuiEvent[], given: Group[] = []): Group[] {
  const spokenFor = new Set(given.flatMap((group) => group.events));
  const learned = learnedGroups(combinableEvents({ events }), pagesOf(events)).filter(({ members }) =>
    members.some((event) => !spokenFor.has(event.id) && !isRestart(event)),
  );
  return [...given, ...learned.map(({ name, members }) => ({ name, events: members.map(({ id }) => id) }))];
}

export function stores({ changes }: GuiEvent): boolean {
  return changes.some((place) => isStore(place) || place === 'page');
}

export function isStore(place: string): boolean {
  return STORE.test(place);
}

export function isRestart({ gesture }: GuiEvent): boolean {
  return gesture === 'reload' || gesture === 'back';
}

/** Events that change the same widget or use the same storage, with those that affect them. The most closely tied come first. */
function learnedGroups(combinable: GuiEvent[], pageOf: (event: GuiEvent) => string): GroupDraft[] {
  const events = combinable.filter((event) => !isRestart(event));
  const restarts = combinable.filter(isRestart);
  const isCommon = commonPlaces(events);
  const widened = ({ name, members }: GroupDraft): GroupDraft => ({
    name,
    members: withInfluencers(withSilentNeighbours(members, events, isCommon), members, events),
  });
  const drafts =
    events.length <= LARGEST_GROUP
      ? [{ name: 'all', members: events }]
      : withoutSubsets(
          withoutSubsets(
            bySharedUse(
              events.filter((event) => !isMove(event) || isFilterLink(event)),
              pageOf,
            ).map(widened),
          ).flatMap(cut),
        );
  // Reload and Back undo all that a page does not store, so they say something only beside events that store.
  return drafts
    .map((draft) => ({ ...draft, members: [...draft.members, ...(draft.members.some(stores) ? restarts : [])] }))
    .filter(({ members }) => members.length > 1)
    .sort(
      (a, b) =>
        Number(a.isPart ?? 0) - Number(b.isPart ?? 0) || tieOf(b) - tieOf(a) || a.members.length - b.members.length,
    );
}

/** The events, times the places that at least half of them change. Those that fill one list share many. */
function tieOf({ members }: GroupDraft): number {
  const own = members.filter((event) => !isRestart(event));
  const changers = groupBy(
    own.flatMap(({ changes }) => changes),
    (place) => place,
  );
  return own.length * [...changers.values()].filter(({ length }) => 2 * length >= own.length && length > 1).length;
}

function bySharedUse(events: GuiEvent[], pageOf: (event: GuiEvent) => string): GroupDraft[] {
  const written = new Set(events.flatMap(({ changes }) => changes));
  const users = new Map<string, GuiEvent[]>();
  for (const event of events) {
    // A filter that hid nothing when it was tried works on the same list as its siblings.
    const changers = isFilterLink(event) ? events.filter(({ family }) => family === event.family) : [event];
    const used = uniq([
      ...changers.flatMap(({ changes }) => changes),
      ...(event.reads ?? []).filter((key) => written.has(key)),
    ]);
    // Two pages of one layout have the same places, and share nothing by that.
    const where = pageOf(event) && ` on ${pageOf(event)}`;
    for (const place of used.filter((one) => one !== SELECTION))
      getOrCreate(users, isStore(place) ? place : place + where, (): GuiEvent[] => []).push(event);
  }
  return [...users].map(([name, members]) => ({ name, members }));
}

/** A link to the page that it is on filters, sorts or pages what that shows. */
function isFilterLink({ leadsTo, window }: GuiEvent): boolean {
  return leadsTo === window;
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

/** Of a large set: one event of each family, and then runs of neighbours that overlap by half. */
function cut({ name, members }: GroupDraft): GroupDraft[] {
  if (members.length <= LARGEST_GROUP) return [{ name, members }];
  // The first of like options is often the one that is chosen already.
  const sample = [...groupBy(members, ({ gesture, family, id }) => `${gesture} ${family ?? id}`).values()].flatMap(
    (like) => like[Math.min(1, like.length - 1)] ?? [],
  );
  const whole = sample.length > 1 && sample.length < members.length ? [{ name, members: sample }] : [];
  return [
    ...whole.flatMap((some) => (some.members.length <= LARGEST_GROUP ? some : spread(some))),
    ...neighbours({ name, members }),
  ];
}

function spread({ name, members }: GroupDraft): GroupDraft[] {
  const count = Math.ceil(members.length / LARGEST_GROUP);
  return Array.from({ length: count }, (_, n) => ({
    name: `${name}, sample ${n + 1}`,
    members: members.filter((_event, index) => index % count === n),
  }));
}

function neighbours({ name, members }: GroupDraft): GroupDraft[] {
  const step = LARGEST_GROUP / 2 - 1;
  return Array.from({ length: Math.ceil(members.length / step) - 1 }, (_, n) => ({
    name: `${name}, part ${n + 1}`,
    members: members.slice(n * step, (n + 2) * step),
    isPart: true,
  }));
}

function withoutSubsets(drafts: GroupDraft[]): GroupDraft[] {
  const kept: GroupDraft[] = [];
  for (const draft of drafts.toSorted((a, b) => b.members.length - a.members.length)) {
    if (!kept.some(({ members }) => draft.members.every((event) => members.includes(event)))) kept.push(draft);
  }
  return kept;
}
