import { getOrCreate, unique } from '../src/model/collections.ts';
import type { GuiEvent, Model } from '../src/model/gui.ts';

/** Triples of more events than this cost more than a budget of minutes has. */
const LARGEST_GROUP = 10;

/** An event with no visible effect goes with so many neighbours on either side. */
const NEIGHBOURS = 2;

const OUTLASTS_THE_PAGE = /^(storage|cookie|database|request) |^page$/;

export function combinableEvents(model: Model): GuiEvent[] {
  return model.events.filter(({ kind }) => kind === 'system');
}

/** Groups events that change the same widget or storage. Groups overlap; the smallest come first. */
export function groupsOf(model: Model): string[][] {
  const combinable = combinableEvents(model);
  const isRestart = ({ gesture }: GuiEvent): boolean => gesture === 'reload' || gesture === 'back';
  const events = combinable.filter((event) => !isRestart(event));
  const restarts = combinable.filter(isRestart);

  const sets =
    events.length <= LARGEST_GROUP
      ? [events]
      : withoutSubsets(
          bySharedChange(events)
            .map((set) => withSilentNeighbours(set, events))
            .flatMap(cut),
        );
  // Reload and Back undo all that a page does not store, so they say something only beside events that store.
  const stores = ({ changes }: GuiEvent): boolean => changes.some((place) => OUTLASTS_THE_PAGE.test(place));
  return sets
    .map((set) => (set.some(stores) ? [...set, ...restarts] : set))
    .filter((set) => set.length > 1)
    .sort((a, b) => a.length - b.length)
    .map((set) => set.map(({ id }) => id));
}

function bySharedChange(events: GuiEvent[]): GuiEvent[][] {
  const changers = new Map<string, GuiEvent[]>();
  for (const event of events)
    for (const place of event.changes) getOrCreate(changers, place, (): GuiEvent[] => []).push(event);
  return [...changers.values()];
}

/** Copy changes nothing that shows, or only what everything changes. It stands beside Paste, though. */
function withSilentNeighbours(set: GuiEvent[], events: GuiEvent[]): GuiEvent[] {
  const isCommon = (place: string): boolean =>
    events.filter(({ changes }) => changes.includes(place)).length > events.length / 2;
  const near = set.flatMap((member) => {
    const index = events.indexOf(member);
    return events
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
      .filter(({ window }) => window === member.window);
  });
  const members = new Set([...set, ...unique(near).filter(({ changes }) => changes.every(isCommon))]);
  return events.filter((event) => members.has(event));
}

/** Cuts a large set into runs of neighbours that overlap by half. */
function cut(set: GuiEvent[]): GuiEvent[][] {
  if (set.length <= LARGEST_GROUP) return [set];
  const step = LARGEST_GROUP / 2 - 1;
  return Array.from({ length: Math.ceil(set.length / step) - 1 }, (_, n) => set.slice(n * step, (n + 2) * step));
}

function withoutSubsets(sets: GuiEvent[][]): GuiEvent[][] {
  const kept: GuiEvent[][] = [];
  for (const set of sets.toSorted((a, b) => b.length - a.length)) {
    if (!kept.some((larger) => set.every((event) => larger.includes(event)))) kept.push(set);
  }
  return kept;
}
