import { sortBy, uniq } from 'es-toolkit/array';
import type { ChangeTarget } from '../../src/model/change.ts';
import { groupBy, inTurns } from '../../src/model/collections.ts';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import { commonPlaces } from '../graph/common-places.ts';
import { isRestart, stores } from '../graph/groups.ts';
import { isMove, pagesOf } from '../graph/pages.ts';
import { type Aim, LEAST_RELEVANCE } from './aim.ts';
import type { Named } from './hints.ts';

/** What is left of an event's rank for each like one before it, and for each step of the way to it. */
const KEPT = { sibling: 0.6, step: 0.97 };

/** Partners are sought for so many of the best events. */
const LEADERS = 2;
const PARTNERS_OF_A_KIND = 2;

const MOST_PAGES = 3;

export type Locked = Named & Pick<GuiEvent, 'path'>;

export interface Focus {
  /** The events to combine, the most telling first. */
  events: string[];
  /** Those that run the change or are near it. The others are partners, which are not combined among themselves. */
  core: ReadonlySet<string>;
  /** How much the best of them has to do with the change, from 0 to 1. */
  relevance: number;
}

/** One focus for each of the pages that have most to do with a change. Going from page to page would cost most of a row. */
export function focusesOf(target: ChangeTarget, aim: Aim, model: Model, locked: readonly Locked[]): Focus[] {
  const usable = model.events.filter(({ kind, given }) => kind !== 'terminal' && !given?.ends);
  const pageOf = pagesOf(model.events);
  const isLink = ({ leadsTo, window }: GuiEvent): boolean => leadsTo !== undefined && leadsTo !== window;
  const pages = groupBy(
    usable.filter((event) => !isRestart(event) && !isLink(event)),
    pageOf,
  );
  const all = Array.from(pages, ([page, events]) =>
    focusAmong(
      [...events, ...usable.filter(isRestart)],
      locked.filter((one) => pageOf(one) === page),
      target,
      aim,
      model,
    ),
  );
  return sortBy(
    all.filter(({ events }) => events.length > 0),
    [({ relevance }): number => -relevance],
  ).slice(0, MOST_PAGES);
}

/**
 * From three lists in turns: the events that run the change, those that run code near it or are named there, and those
 * that write what the best of these read, or read what they write. `locked` ones were never enabled.
 */
function focusAmong(
  usable: readonly GuiEvent[],
  locked: readonly Named[],
  target: ChangeTarget,
  aim: Aim,
  model: Model,
): Focus {
  const probes = [target.probe ?? [], target.sites].flat();
  const runOf = ({ id }: Named): number => probes.filter((probe) => aim.runs.by(id).has(probe)).length;
  const relevanceOf = (event: Named): number =>
    Math.max(aim.hintOf(target, event), aim.closenessOf(target, aim.runs.by(event.id)));
  const runners = ranked(
    usable.filter((event) => runOf(event) && !isRestart(event)),
    (event) => (runOf(event) + aim.hintOf(target, event)) * (isMove(event) ? 0.5 : 1),
  );
  const others = [...usable.filter((event) => !runOf(event) && !isMove(event) && !isRestart(event)), ...locked];
  const related = ranked(
    others.filter((event) => relevanceOf(event) >= LEAST_RELEVANCE),
    relevanceOf,
  );
  const best = inTurns<Named>([runners, related]);
  const leaders = usable.filter((event) => best.slice(0, LEADERS).includes(event));
  const partners = inTurns(leaders.map((leader) => partnersOf(leader, usable, model)));
  return {
    events: uniq(inTurns<Named>([runners, related, partners]).map(({ id }) => id)),
    core: new Set(best.map(({ id }) => id)),
    relevance: Math.max(0, ...best.slice(0, LEADERS).map(relevanceOf)),
  };
}

function ranked<T extends Named & Partial<Pick<GuiEvent, 'family' | 'path'>>>(
  events: readonly T[],
  scoreOf: (event: T) => number,
): T[] {
  const scored = events.map((event) => ({ event, score: scoreOf(event) * KEPT.step ** (event.path?.length ?? 0) }));
  const families = groupBy(sortBy(scored, [({ score }): number => -score]), ({ event }) => event.family ?? event.id);
  const spread = [...families.values()].flatMap((like) =>
    like.map(({ event, score }, index) => ({ event, score: score * KEPT.sibling ** index })),
  );
  return sortBy(spread, [({ score }): number => -score]).map(({ event }) => event);
}

/** One of each kind of partner, then a second of each, and so on. */
function partnersOf(leader: GuiEvent, events: readonly GuiEvent[], { groups }: Model): GuiEvent[] {
  const others = sortBy(
    events.filter((event) => event !== leader && !isMove(event)),
    [({ path }): number => path.length, ({ changes }): number => changes.length],
  );
  const isCommon = commonPlaces(events);
  const group = groups.find((one) => one.events.includes(leader.id))?.events ?? [];
  const kinds: ((event: GuiEvent) => boolean | undefined)[] = [
    ({ changes }): boolean | undefined => leader.reads?.some((key) => changes.includes(key)),
    ({ reads }): boolean | undefined => reads?.some((key) => leader.changes.includes(key)),
    ({ id, affects }): boolean => affects.includes(leader.id) || leader.affects.includes(id),
    ({ id, changes }): boolean => leader.enables.includes(id) && changes.length > 0,
    (event): boolean => isRestart(event) && stores(leader),
    ({ id, changes }): boolean =>
      group.includes(id) || changes.some((place) => !isCommon(place) && leader.changes.includes(place)),
  ];
  return uniq(inTurns(kinds.map((isPartner) => others.filter(isPartner).slice(0, PARTNERS_OF_A_KIND))));
}
