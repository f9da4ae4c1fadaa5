import { partition } from 'es-toolkit/array';
import { GivenValues } from '../../src/config/given-values.ts';
import type { Guidance } from '../../src/config/schema.ts';
import type { AvailableAction, Step } from '../../src/model/action.ts';
import { visitedBy } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { GuiripError } from '../../src/model/errors.ts';
import type { Block } from '../../src/model/fields.ts';
import type { GuiEvent, Model, SkippedEvent } from '../../src/model/gui.ts';
import { LIMITS } from '../../src/model/limits.ts';
import { routeOf } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';
import { OUT_OF_SCOPE } from '../../src/safety/harm.ts';
import { WRITES } from '../../src/safety/writes.ts';
import { guided } from '../graph/guidance.ts';
import { isMove, isTab } from '../graph/pages.ts';
import { Influences } from './influence.ts';
import { Paths } from './paths.ts';
import { SiteMap } from './site-map.ts';
import { changeBetween, footprintOf } from './step-effect.ts';
import { ViewEvents } from './view-events.ts';
import { WindowRegistry } from './windows.ts';

/** An event that repaints the whole page says nothing about what it interacts with, beyond this many places. */
const MOST_CHANGES = 24;

const RELATIONS = ['follows', 'enables', 'disables', 'changes', 'reads', 'affects'] as const;
type Relations = Record<(typeof RELATIONS)[number], Set<string>>;

export type KnownEvent = Omit<GuiEvent, keyof Relations | 'path'>;

function relationsFrom(lists: Partial<Record<keyof Relations, Iterable<string>>> = {}): Relations {
  return Object.fromEntries(RELATIONS.map((name) => [name, new Set(lists[name])])) as Relations;
}

const NO_RELATIONS = relationsFrom();

const EMPTY_MODEL: Model = { windows: [], initial: [], events: [], groups: [], skipped: [], background: [] };

/** The model while it grows. */
export class ModelBuilder {
  readonly events = new Map<string, KnownEvent>();
  readonly skipped: Map<string, string>;
  readonly windows: WindowRegistry;
  readonly timing: Set<string>;
  paths = new Paths();
  /** Buttons that give way to another as their form is filled in. */
  readonly sentEmpty = new Set<string>();
  /** For an event that a step on one of several kinds of row uncovered, that kind. */
  rowBefore = new Map<string, string>();
  private initial: Set<string>;
  private relations = new Map<string, Relations>();
  /** The relations that are not shared with the builder that this one is a copy of. */
  private readonly owned = new WeakSet<Relations>();
  /** The order in which events were first shown, which is that of their page, with the speculative ones last. */
  private readonly order = new Map<string, number>();
  private viewEvents: ViewEvents;
  private readonly influences = new Influences();
  private readonly siteMap: SiteMap;

  constructor(
    private readonly guidance: Guidance,
    model: Model = EMPTY_MODEL,
    readonly given = new GivenValues(),
  ) {
    this.windows = new WindowRegistry(model.windows);
    this.siteMap = new SiteMap(model);
    this.initial = new Set(model.initial);
    this.timing = new Set(model.timing);
    this.skipped = new Map(model.skipped.map(({ event, reason }) => [event, reason]));
    const storedIds = new Set([...model.events.map(({ id }) => id), ...this.skipped.keys()]);
    this.viewEvents = new ViewEvents(guidance, given, this.windows, this.skipped, storedIds);
    for (const { follows, enables, disables, changes, reads, affects, path, ...event } of model.events) {
      this.add(event);
      this.paths.set(event.id, [path]);
      this.order.set(event.id, this.order.size);
      this.relations.set(event.id, relationsFrom({ follows, enables, disables, changes, reads, affects }));
    }
  }

  /** One that a test can add to as it runs, with no effect on this one. */
  copy(): ModelBuilder {
    const copy = new ModelBuilder(this.guidance, EMPTY_MODEL, this.given);
    for (const event of this.events.values()) copy.add(event);
    for (const [id, reason] of this.skipped) copy.skipped.set(id, reason);
    copy.viewEvents = this.viewEvents.copy(copy.windows, copy.skipped);
    for (const id of this.sentEmpty) copy.sentEmpty.add(id);
    copy.windows.adopt(this.windows);
    copy.paths = new Paths(this.paths.entries());
    copy.rowBefore = new Map(this.rowBefore);
    copy.initial = new Set(this.initial);
    copy.relations = new Map(this.relations);
    return copy;
  }

  readonly isStructural = (id: string): boolean => this.events.get(id)?.kind === 'structural';

  readonly isMove = (id: string): boolean => {
    const event = this.events.get(id);
    return event !== undefined && isMove(event);
  };

  /** The path that a test of the event begins by going to, if it does. */
  entryTo(id: string): string | undefined {
    return visitedBy(this.events.get(this.paths.to(id)[0] ?? id));
  }

  /** The page on which the event was found, by the name of its window. */
  pageOf(id: string): string {
    const arrival = this.paths.to(id).findLast((move) => this.events.get(move)?.leadsTo);
    return this.events.get(arrival ?? '')?.leadsTo ?? this.windows.start ?? '';
  }

  /** The name of the page that a view shows. */
  pageIn({ observation }: View): string {
    return this.windows.nameOf(routeOf(observation.state[0]?.url ?? ''));
  }

  needsFilling(id: string): boolean {
    const event = this.events.get(id);
    return event ? event.submits === true : !this.sentEmpty.has(id);
  }

  readonly isTab = (id: string): boolean => {
    const event = this.events.get(id);
    return event !== undefined && isTab(event);
  };

  idOf(available: AvailableAction): string {
    return this.viewEvents.idOf(available);
  }

  formerIdsOf(available: AvailableAction): string[] | undefined {
    return this.viewEvents.formerIdsOf(available);
  }

  actionsOf(view: View): ReadonlyMap<string, AvailableAction> {
    return this.viewEvents.actionsOf(view);
  }

  open(view: View, id: string): AvailableAction | undefined {
    return this.viewEvents.open(view, id);
  }

  openIds(view: View): string[] {
    return this.viewEvents.openIds(view);
  }

  newlyOpen(before: View, after: View): AvailableAction[] {
    return this.viewEvents.newlyOpen(before, after);
  }

  stepFor(view: View, available: AvailableAction, rowOffset = 0): Step {
    const { action, input } = available;
    const accepts = this.given.baseOf(input?.field ?? '') ? undefined : this.events.get(this.idOf(available))?.accepts;
    const valued = accepts ? { ...available, action: { ...action, value: accepts } } : available;
    return this.viewEvents.stepFor(view, valued, rowOffset);
  }

  noteAccepted(id: string, accepts: string): void {
    const event = this.events.get(id);
    if (event) this.events.set(id, { accepts, ...event });
  }

  add(event: KnownEvent): void {
    if (this.events.size >= LIMITS.eventsInModel)
      throw new GuiripError(
        'too-large',
        `The app has more than ${LIMITS.eventsInModel.toLocaleString('en-US')} events. Test it in parts, with "scope.excludeUrls" or "exclude" in the config.`,
      );
    this.events.set(event.id, event);
    if (event.dismiss) this.addDismissal(event.id);
  }

  addDismissal(id: string): void {
    this.viewEvents.addDismissal(id);
  }

  /** Takes note of a view's page and rows. Events are named by their page, so this comes before naming them. */
  meet(view: View): void {
    for (const write of view.stoppedAside ?? []) this.skipped.set(`send ${write}`, WRITES);
    for (const { origin } of view.foreignFrames ?? []) this.skipped.set(`load a frame from ${origin}`, OUT_OF_SCOPE);
    const { state } = view.observation;
    const url = state[0]?.url;
    if (url === undefined) return;
    const route = routeOf(url);
    this.windows.meet(route, state, view.actions);
    this.siteMap.meet(this.windows.nameOf(route), this.actionsOf(view));
    for (const [id, { rows }] of this.actionsOf(view)) {
      const event = this.events.get(id);
      if (event && rows.length > (event.rows ?? 1)) this.events.set(id, { ...event, rows: rows.length });
    }
    const [speculative, sure] = partition([...this.actionsOf(view)], ([, available]) => available.speculative === true);
    for (const [id] of [...sure, ...speculative]) getOrCreate(this.order, id, () => this.order.size);
  }

  noteStart(view: View): void {
    this.meet(view);
    for (const id of this.openIds(view)) this.initial.add(id);
  }

  /** Learns what an event did on one occasion. In a test, `earlier` is all that ran before it. */
  noteStep(id: string, before: View, after: View, earlier?: readonly string[]): void {
    const { follows, enables, disables, changes, reads } = this.ownRelationsOf(id);
    const [was, is] = [new Set(this.openIds(before)), new Set(this.openIds(after))];
    for (const other of is) {
      follows.add(other);
      if (!was.has(other)) enables.add(other);
    }
    for (const other of was) if (!is.has(other)) disables.add(other);
    const change = changeBetween(before, after);
    for (const place of footprintOf(change)) if (changes.size < MOST_CHANGES) changes.add(place);
    for (const key of after.read ?? []) if (reads.size < MOST_CHANGES) reads.add(key);
    if (earlier) this.influences.note(id, earlier, change);
  }

  /** What an event enables in a closed menu shows only later, when that menu is next opened. */
  noteLateEnabling(events: readonly string[], views: readonly View[]): void {
    const lastDisabled = new Map<string, number>();
    for (const [taken, view] of views.entries()) {
      for (const [id, { access }] of this.actionsOf(view)) {
        const since = lastDisabled.get(id);
        if (access === 'disabled') lastDisabled.set(id, taken);
        if (access !== 'open' || since === undefined) continue;
        const [cause, ...others] = events.slice(since, taken).filter((event) => !this.isStructural(event));
        if (cause && others.length === 0) this.ownRelationsOf(cause).enables.add(id);
        lastDisabled.delete(id);
      }
    }
  }

  relationsOf(id: string): Record<keyof Relations, ReadonlySet<string>> {
    return this.relations.get(id) ?? NO_RELATIONS;
  }

  private ownRelationsOf(id: string): Relations {
    const known = this.relations.get(id);
    const own = known && this.owned.has(known) ? known : relationsFrom(known);
    this.owned.add(own);
    this.relations.set(id, own);
    return own;
  }

  toModel(background: Iterable<string>, untried: SkippedEvent[] = []): Model {
    const among = (some: Iterable<string>): string[] =>
      [...some].filter((id) => this.events.has(id)).sort((a, b) => (this.order.get(a) ?? 0) - (this.order.get(b) ?? 0));
    const ids = among(this.events.keys());
    const affected = this.influences.among(ids.map((id) => ({ id, changes: [...this.relationsOf(id).changes] })));
    const events = ids
      .flatMap((id) => this.events.get(id) ?? [])
      .map((event): GuiEvent => {
        const { follows, enables, disables, changes, reads, affects } = this.relationsOf(event.id);
        const path = this.paths.to(event.id).filter((id) => this.events.has(id));
        return {
          ...event,
          path,
          follows: among(follows),
          enables: among(enables),
          disables: among(disables),
          changes: [...changes],
          ...(reads.size > 0 && { reads: [...reads] }),
          affects: among(new Set([...affects, ...(affected.get(event.id) ?? [])])),
        };
      });
    const skipped = [...this.skipped].map(([event, reason]) => ({ event, reason }));
    const reasons = new Map([...skipped, ...untried].map(({ event, reason }) => [event, reason]));
    const learned = {
      windows: this.windows.list(),
      ...this.siteMap.list(this.windows, this.events, reasons),
      initial: among(this.initial),
      events,
      ...(this.timing.size > 0 && { timing: [...this.timing] }),
      groups: [],
      skipped: [...skipped, ...untried],
      background: [...background].sort(),
    };
    return guided(learned, this.guidance);
  }
}

/** An action's part in a form, for the model. Blocks are kept by name, since a stored date would go stale. */
export function partInForm({ form, formRole, input }: AvailableAction): Pick<GuiEvent, 'form' | 'submits' | 'input'> {
  if (formRole === 'submits') return { form, submits: true };
  const namesOf = (blocks: Block[]): string[] => blocks.map(({ name }) => name);
  return input ? { form, input: { ...input, blocks: namesOf(input.blocks), invalid: namesOf(input.invalid) } } : {};
}
