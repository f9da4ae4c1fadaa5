import type { Session } from '../src/browser/session.ts';
import type { View } from '../src/browser/view.ts';
import type { Budget } from '../src/model/budget.ts';
import { countUp, getOrCreate, uniqueBy } from '../src/model/collections.ts';
import type { GuiEvent, Model } from '../src/model/gui.ts';
import { LOGS_OUT, MAY_BE_EXCLUDED } from '../src/safety/harm.ts';
import { ESCAPE } from './actor.ts';
import { dismissing, partInForm } from './catalog.ts';
import { changeBetween, changesContent, footprintOf } from './changes.ts';
import { isWorthKeeping, kindOf } from './classify.ts';
import { routeAlong } from './collapse.ts';
import { Frontier } from './frontier.ts';
import { EXCLUDED } from './guidance.ts';
import type { LoginProgress } from './login-progress.ts';
import { afterSending } from './login-progress.ts';
import { type Candidate, type Errand, type Ground, type Probe, runErrand, type Sighting } from './probe.ts';

/** A candidate that could not be reached again, or a `wait` that showed nothing, gets this many chances. */
const MOST_TRIES = 3;

/** A menu with disabled events is looked into after so many events outside it, and after all of its own. */
const MOST_PEEKS = 24;

const STILL_LOCKED = 'it was never enabled';
const NOT_FOUND_AGAIN = 'it was seen, but not found again';

export interface Bookmark {
  model: Model;
  waiting: Candidate[];
  claimed: string[];
  locked: [string, string[]][];
  login: LoginProgress;
}

/** Finds the GUI's events by trying what the page offers, breadth first. */
export class Explorer {
  /** What the start page showed. */
  start: View | undefined;
  login: LoginProgress = { askedPassword: false, passed: false };
  private readonly frontier = new Frontier();
  private readonly tries = new Map<string, number>();
  /** Candidates that are waiting or have been settled. */
  private readonly claimed: Set<string>;
  /** Events that have been seen only disabled, with the events that open their menu. */
  private readonly locked = new Map<string, string[]>();
  /** The probes that became events, by the path to them. */
  private readonly kept = new Map<string, Probe[]>();
  private barred: ReadonlySet<string | undefined> = new Set();
  private hasExplored = false;
  private readonly lost = new Set<string>();
  /** Candidates that wait until every name under `exclude` has matched an event. */
  private doubtful: Candidate[] = [];
  private readonly peeks = new Map<string, number>();

  constructor(readonly ground: Ground) {
    this.claimed = new Set(ground.catalog.events.keys());
    ground.workers.shared.excludes.noteEvents([...this.claimed, ...ground.catalog.skipped.keys()]);
  }

  get waiting(): number {
    return this.frontier.size;
  }

  /** Loads the app until its polls and streams are known, and takes in what it offers. */
  async begin(): Promise<void> {
    const { workers, build, catalog } = this.ground;
    const load = (): Promise<Session> => workers.run(build, { offers: true, learn: true }, async (session) => session);
    const known = workers.shared.background.size;
    let { view } = await load();
    if (workers.shared.background.size > known) ({ view } = await load());
    this.start = view;
    catalog.noteStart(view);
    this.discover({ view, paths: [[]] });
  }

  async explore(budget: Budget, onWave?: () => Promise<void>): Promise<void> {
    this.hasExplored = true;
    while (this.frontier.size > 0 && !budget.spent) {
      for (const candidate of this.frontier.takeAlike()) if (!candidate.offer.guess) this.accept(candidate, 'alike');
      const { lots, thrifty } = this.frontier.takeWave();
      const results = await Promise.all(
        lots.map((lot) => runErrand(this.errandFor(lot, thrifty), this.ground, budget)),
      );
      for (const probe of results.flatMap(({ probes }) => probes)) this.takeIn(probe);
      for (const candidate of results.flatMap(({ unreached }) => unreached)) this.retry(candidate);
      this.frontier.putBack(results.flatMap(({ untried }) => untried));
      this.releaseDoubtful();
      await onWave?.();
    }
  }

  /** Makes events of the sure candidates that there was no time to try. The tests will show what they do. */
  adoptUntried(): void {
    const untried = this.frontier.takeAll();
    for (const candidate of untried) if (!candidate.offer.guess) this.accept(candidate, 'system');
    this.frontier.putBack(untried.filter(({ offer }) => offer.guess));
  }

  /** Learns from a test. A crawl sees only what its own events uncover, and longer tests uncover more. */
  learnFrom({ steps, views }: Session): void {
    const { catalog } = this.ground;
    const events = steps.map(({ event }) => event);
    catalog.noteLateEnabling(events, views);
    for (const [index, id] of events.entries()) {
      const [before, after] = [views[index], views[index + 1]];
      if (!before || !after) continue;
      // On another row the same event has another effect by nature.
      catalog.noteStep(id, before, after, steps[index]?.nth ? undefined : events.slice(0, index));
      const isNews = catalog.openIds(after).some((open) => !this.claimed.has(open));
      if (isNews) this.discover({ view: after, paths: this.shortcutsOf(events.slice(0, index + 1)) });
    }
  }

  /** Takes up only the `wanted` widgets of what a test ends on, and never the `barred` ones. */
  lookAt({ steps, view }: Session, wanted: (widget: string) => boolean, barred: ReadonlySet<string>): void {
    const { catalog } = this.ground;
    const events = steps.map(({ event }) => event);
    this.barred = barred;
    if (events.length === 0) catalog.noteStart(view);
    catalog.meet(view);
    for (const [id, { action, guess }] of catalog.offersOf(view))
      if (guess && !wanted(action.widget ?? '')) this.claimed.add(id);
    this.discover({ view, paths: this.shortcutsOf(events) });
  }

  model(): Model {
    const { catalog, workers } = this.ground;
    const unknown = (ids: Iterable<string>, reason: string): Model['skipped'] =>
      [...ids].filter((id) => !catalog.events.has(id) && !catalog.skipped.has(id)).map((event) => ({ event, reason }));
    // A stored model does not say which guesses were tried in vain, so they would all seem to be waiting.
    const waiting = this.frontier.list().flatMap(({ id, offer }) => (offer.guess && !this.hasExplored ? [] : id));
    const untried = [
      ...unknown(waiting, 'the budget ran out'),
      ...unknown(this.locked.keys(), STILL_LOCKED),
      ...unknown(this.lost, NOT_FOUND_AGAIN),
      ...unknown(
        this.doubtful.map(({ id }) => id),
        MAY_BE_EXCLUDED,
      ),
    ];
    return catalog.toModel(
      workers.shared.background,
      uniqueBy(untried, ({ event }) => event),
    );
  }

  /** What a later run needs to go on from here. */
  bookmark(): Bookmark {
    const { catalog, workers } = this.ground;
    const { claimed, locked, login } = this;
    const model = catalog.toModel(workers.shared.background);
    return {
      model,
      waiting: [...this.frontier.list(), ...this.doubtful],
      claimed: [...claimed],
      locked: [...locked],
      login,
    };
  }

  resume({ waiting, claimed, locked, login }: Bookmark): void {
    for (const candidate of waiting) this.frontier.add(candidate);
    for (const id of claimed) this.claimed.add(id);
    for (const [id, menu] of locked) this.locked.set(id, menu);
    this.login = login;
  }

  /** Most of a long test has no bearing on what its last events uncovered, so its tails are tried first. */
  private shortcutsOf(events: string[]): string[][] {
    const { catalog } = this.ground;
    const starts = [...events.keys()]
      .filter((index) => !catalog.isStructural(events[index] ?? ''))
      .slice(-3)
      .reverse();
    const tails = starts.map((start) => [
      ...(catalog.events.get(events[start] ?? '')?.path ?? []),
      ...events.slice(start),
    ]);
    return [...tails.filter((tail) => tail.length < events.length), events];
  }

  private errandFor(candidates: Candidate[], thrifty: boolean): Errand {
    const path = candidates[0]?.paths[0] ?? [];
    const { reaching } = routeAlong(path, this.ground.catalog.isStructural);
    const menus = uniqueBy(this.locked.values(), String).filter((menu) => menu.length > 0);
    const peeks = menus.filter((menu) => {
      const done = this.peeks.get(String(menu)) ?? 0;
      if (String(menu) === String(reaching)) return true;
      if (candidates[0]?.offer.guess || done >= MOST_PEEKS) return false;
      this.peeks.set(String(menu), done + candidates.length);
      return true;
    });
    return { path, reaching, candidates, peeks, thrifty };
  }

  private takeIn(probe: Probe): void {
    const { catalog } = this.ground;
    const { candidate, before, after, escaped } = probe;
    const { id, offer } = candidate;
    const objection = this.ground.workers.logouts.has(id) ? LOGS_OUT : after.blocked;
    if (objection === MAY_BE_EXCLUDED) {
      this.doubtful.push(candidate);
      // It may have opened the dialog that holds the excluded event.
      this.ground.workers.shared.excludes.noteEvents(catalog.offersOf(after).keys());
      return;
    }
    if (objection) {
      catalog.skipped.set(id, objection);
      return;
    }
    if (offer.duty === 'submits' && this.start) this.login = afterSending(this.login, this.start, probe);
    catalog.meet(after);
    const kept = getOrCreate(this.kept, String(candidate.paths[0]), (): Probe[] => []);
    const isEvent = !offer.guess || isWorthKeeping(probe, kept);
    const known = this.claimed.size;
    if (isEvent) {
      kept.push(probe);
      this.accept(candidate, kindOf(probe, catalog));
      catalog.noteStep(id, before, after);
      if (escaped) this.noteEscape(probe, escaped);
      if (after.observation.state.some(({ role, name }) => role === 'native dialog' && name !== 'alert'))
        this.tryDismissing(candidate);
      for (const sighting of probe.sightings) this.discover(sighting);
    } else if (offer.action.gesture === 'wait') this.release(id);
    this.frontier.noteResult(offer, {
      isEvent,
      ledToNews: this.claimed.size > known,
      choseFor: catalog.open(after, id) ? undefined : footprintOf(changeBetween(before, after)).join(),
    });
  }

  private releaseDoubtful(): void {
    const { excludes } = this.ground.workers.shared;
    const isReleased = ({ id }: Candidate): boolean => excludes.nearMissOf(id) === undefined;
    this.frontier.putBack(this.doubtful.filter(isReleased));
    this.doubtful = this.doubtful.filter((candidate) => !isReleased(candidate));
  }

  private noteEscape({ candidate, after }: Probe, escaped: Probe['after']): void {
    const { catalog } = this.ground;
    const offer = catalog.open(after, ESCAPE);
    if (!offer || !changesContent(changeBetween(after, escaped))) return;
    if (!catalog.events.has(ESCAPE))
      this.accept({ id: ESCAPE, offer, paths: [[...(candidate.paths[0] ?? []), candidate.id]] }, 'structural');
    catalog.noteStep(ESCAPE, after, escaped);
  }

  private tryDismissing({ offer, paths }: Candidate): void {
    const { catalog } = this.ground;
    const varied = dismissing(offer);
    const id = catalog.idOf(varied);
    if (this.claimed.has(id)) return;
    this.claimed.add(id);
    catalog.addDismissal(id);
    this.frontier.add({ id, offer: varied, paths });
  }

  private accept({ id, offer, paths }: Candidate, kind: GuiEvent['kind']): void {
    const { catalog } = this.ground;
    const { value, ...action } = offer.action;
    const fixedValue = action.gesture === 'type' || value === undefined ? {} : { value };
    const rows = offer.rows.length > 1 ? { rows: offer.rows.length } : {};
    catalog.add({
      id,
      ...action,
      ...fixedValue,
      window: catalog.windows.enter(offer),
      kind,
      path: paths[0] ?? [],
      ...rows,
      ...partInForm(offer),
    });
    this.locked.delete(id);
  }

  private retry(candidate: Candidate): void {
    const { id, offer, paths } = candidate;
    if (paths.length > 1) this.frontier.putBack([{ ...candidate, paths: paths.slice(1) }]);
    else if (offer.access === 'disabled') this.claimed.delete(id);
    else {
      if (!offer.guess) this.lost.add(id);
      this.release(id);
    }
  }

  private release(id: string): void {
    if (countUp(this.tries, id) + 1 < MOST_TRIES) this.claimed.delete(id);
  }

  private discover({ view, paths }: Sighting): void {
    const { catalog, workers } = this.ground;
    workers.shared.excludes.noteEvents(catalog.offersOf(view).keys());
    for (const [id, offer] of catalog.offersOf(view)) {
      if (this.claimed.has(id) || offer.access === 'covered' || this.barred.has(offer.action.widget)) continue;
      if (offer.skip) {
        if (!offer.guess || offer.skip === EXCLUDED) catalog.skipped.set(id, offer.skip);
        this.claimed.add(id);
        continue;
      }
      if (offer.access === 'disabled') {
        if (offer.guess || this.locked.has(id)) continue;
        this.locked.set(id, routeAlong(paths[0] ?? [], this.ground.catalog.isStructural).reaching);
        // A form's button may only be waiting for its fields.
        if (offer.duty !== 'submits') continue;
      }
      this.claimed.add(id);
      this.frontier.add({ id, offer, paths: uniqueBy(paths, String) });
    }
  }
}
