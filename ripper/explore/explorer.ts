import type { Session } from '../../src/browser/runner.ts';
import type { Budget } from '../../src/model/budget.ts';
import { countUp, getOrCreate, uniqueBy } from '../../src/model/collections.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import type { View } from '../../src/model/view.ts';
import { LOGS_OUT, MAY_BE_EXCLUDED } from '../../src/safety/harm.ts';
import { routeAlong } from '../graph/collapse.ts';
import { EXCLUDED } from '../graph/guidance.ts';
import { ESCAPE } from './actor.ts';
import { isWorthKeeping, kindOf } from './classify.ts';
import { Frontier } from './frontier.ts';
import type { LoginProgress } from './login-progress.ts';
import { afterSending } from './login-progress.ts';
import { dismissing, partInForm } from './model-builder.ts';
import {
  type Probe,
  type ProbeBatch,
  type ReachedView,
  type RipContext,
  runProbeBatch,
  type UntriedEvent,
} from './probe.ts';
import { changeBetween, changesContent, footprintOf } from './step-effect.ts';

/** A candidate that could not be reached again, or a `wait` that showed nothing, gets this many chances. */
const MOST_TRIES = 3;

/** A menu with disabled events is looked into after so many events outside it, and after all of its own. */
const MOST_PEEKS = 24;

const STILL_LOCKED = 'it was never enabled';
const NOT_FOUND_AGAIN = 'it was seen, but not found again';

export interface RipProgress {
  model: Model;
  waiting: UntriedEvent[];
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
  private doubtful: UntriedEvent[] = [];
  private readonly peeks = new Map<string, number>();

  constructor(readonly ripContext: RipContext) {
    this.claimed = new Set(ripContext.modelBuilder.events.keys());
    ripContext.runner.excludes.noteEvents([...this.claimed, ...ripContext.modelBuilder.skipped.keys()]);
  }

  get waiting(): number {
    return this.frontier.size;
  }

  /** Loads the app until its polls and streams are known, and takes in what it offers. */
  async begin(): Promise<void> {
    const { runner, build, modelBuilder } = this.ripContext;
    const load = (): Promise<Session> => runner.run(build, { actions: true, learn: true }, async (session) => session);
    const known = runner.learned.background.size;
    let { view } = await load();
    if (runner.learned.background.size > known) ({ view } = await load());
    this.start = view;
    modelBuilder.noteStart(view);
    this.discover({ view, paths: [[]] });
  }

  async explore(budget: Budget, onWave?: () => Promise<void>): Promise<void> {
    this.hasExplored = true;
    while (this.frontier.size > 0 && !budget.spent) {
      for (const candidate of this.frontier.takeAlike())
        if (!candidate.available.speculative) this.accept(candidate, 'alike');
      const { lots, thrifty } = this.frontier.takeWave();
      const results = await Promise.all(
        lots.map((lot) => runProbeBatch(this.probeBatchFor(lot, thrifty), this.ripContext, budget)),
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
    for (const candidate of untried) if (!candidate.available.speculative) this.accept(candidate, 'system');
    this.frontier.putBack(untried.filter(({ available }) => available.speculative));
  }

  /** Learns from a test. A crawl sees only what its own events uncover, and longer tests uncover more. */
  learnFrom({ steps, views }: Session): void {
    const { modelBuilder } = this.ripContext;
    const events = steps.map(({ event }) => event);
    modelBuilder.noteLateEnabling(events, views);
    for (const [index, id] of events.entries()) {
      const [before, after] = [views[index], views[index + 1]];
      if (!before || !after) continue;
      // On another row the same event has another effect by nature.
      modelBuilder.noteStep(id, before, after, steps[index]?.nth ? undefined : events.slice(0, index));
      const isNews = modelBuilder.openIds(after).some((open) => !this.claimed.has(open));
      if (isNews) this.discover({ view: after, paths: this.shortcutsOf(events.slice(0, index + 1)) });
    }
  }

  /** Takes up only the `wanted` widgets of what a test ends on, and never the `barred` ones. */
  lookAt({ steps, view }: Session, wanted: (widget: string) => boolean, barred: ReadonlySet<string>): void {
    const { modelBuilder } = this.ripContext;
    const events = steps.map(({ event }) => event);
    this.barred = barred;
    if (events.length === 0) modelBuilder.noteStart(view);
    modelBuilder.meet(view);
    for (const [id, { action, speculative }] of modelBuilder.actionsOf(view))
      if (speculative && !wanted(action.widget ?? '')) this.claimed.add(id);
    this.discover({ view, paths: this.shortcutsOf(events) });
  }

  model(): Model {
    const { modelBuilder, runner } = this.ripContext;
    const unknown = (ids: Iterable<string>, reason: string): Model['skipped'] =>
      [...ids]
        .filter((id) => !modelBuilder.events.has(id) && !modelBuilder.skipped.has(id))
        .map((event) => ({ event, reason }));
    // A stored model does not say which guesses were tried in vain, so they would all seem to be waiting.
    const waiting = this.frontier
      .list()
      .flatMap(({ id, available }) => (available.speculative && !this.hasExplored ? [] : id));
    const untried = [
      ...unknown(waiting, 'the budget ran out'),
      ...unknown(this.locked.keys(), STILL_LOCKED),
      ...unknown(this.lost, NOT_FOUND_AGAIN),
      ...unknown(
        this.doubtful.map(({ id }) => id),
        MAY_BE_EXCLUDED,
      ),
    ];
    return modelBuilder.toModel(
      runner.learned.background,
      uniqueBy(untried, ({ event }) => event),
    );
  }

  /** What a later run needs to go on from here. */
  bookmark(): RipProgress {
    const { modelBuilder, runner } = this.ripContext;
    const { claimed, locked, login } = this;
    const model = modelBuilder.toModel(runner.learned.background);
    return {
      model,
      waiting: [...this.frontier.list(), ...this.doubtful],
      claimed: [...claimed],
      locked: [...locked],
      login,
    };
  }

  resume({ waiting, claimed, locked, login }: RipProgress): void {
    for (const candidate of waiting) this.frontier.add(candidate);
    for (const id of claimed) this.claimed.add(id);
    for (const [id, menu] of locked) this.locked.set(id, menu);
    this.login = login;
  }

  /** Most of a long test has no bearing on what its last events uncovered, so its tails are tried first. */
  private shortcutsOf(events: string[]): string[][] {
    const { modelBuilder } = this.ripContext;
    const starts = [...events.keys()]
      .filter((index) => !modelBuilder.isStructural(events[index] ?? ''))
      .slice(-3)
      .reverse();
    const tails = starts.map((start) => [
      ...(modelBuilder.events.get(events[start] ?? '')?.path ?? []),
      ...events.slice(start),
    ]);
    return [...tails.filter((tail) => tail.length < events.length), events];
  }

  private probeBatchFor(candidates: UntriedEvent[], thrifty: boolean): ProbeBatch {
    const path = candidates[0]?.paths[0] ?? [];
    const { reaching } = routeAlong(path, this.ripContext.modelBuilder.isStructural);
    const menus = uniqueBy(this.locked.values(), String).filter((menu) => menu.length > 0);
    const peeks = menus.filter((menu) => {
      const done = this.peeks.get(String(menu)) ?? 0;
      if (String(menu) === String(reaching)) return true;
      if (candidates[0]?.available.speculative || done >= MOST_PEEKS) return false;
      this.peeks.set(String(menu), done + candidates.length);
      return true;
    });
    return { path, reaching, candidates, peeks, thrifty };
  }

  private takeIn(probe: Probe): void {
    const { modelBuilder } = this.ripContext;
    const { candidate, before, after, escaped } = probe;
    const { id, available } = candidate;
    const objection = this.ripContext.runner.learned.logouts.has(id) ? LOGS_OUT : after.blocked;
    if (objection === MAY_BE_EXCLUDED) {
      this.doubtful.push(candidate);
      // It may have opened the dialog that holds the excluded event.
      this.ripContext.runner.excludes.noteEvents(modelBuilder.actionsOf(after).keys());
      return;
    }
    if (objection) {
      modelBuilder.skipped.set(id, objection);
      return;
    }
    if (available.formRole === 'submits' && this.start) this.login = afterSending(this.login, this.start, probe);
    modelBuilder.meet(after);
    const kept = getOrCreate(this.kept, String(candidate.paths[0]), (): Probe[] => []);
    const isEvent = !available.speculative || isWorthKeeping(probe, kept);
    const known = this.claimed.size;
    if (isEvent) {
      kept.push(probe);
      this.accept(candidate, kindOf(probe, modelBuilder));
      modelBuilder.noteStep(id, before, after);
      if (escaped) this.noteEscape(probe, escaped);
      if (after.observation.state.some(({ role, name }) => role === 'native dialog' && name !== 'alert'))
        this.tryDismissing(candidate);
      for (const sighting of probe.sightings) this.discover(sighting);
    } else if (GESTURES[available.action.gesture].passesTime) this.release(id);
    this.frontier.noteResult(available, {
      isEvent,
      ledToNews: this.claimed.size > known,
      choseFor: modelBuilder.open(after, id) ? undefined : footprintOf(changeBetween(before, after)).join(),
    });
  }

  private releaseDoubtful(): void {
    const { excludes } = this.ripContext.runner;
    const isReleased = ({ id }: UntriedEvent): boolean => excludes.nearMissOf(id) === undefined;
    this.frontier.putBack(this.doubtful.filter(isReleased));
    this.doubtful = this.doubtful.filter((candidate) => !isReleased(candidate));
  }

  private noteEscape({ candidate, after }: Probe, escaped: Probe['after']): void {
    const { modelBuilder } = this.ripContext;
    const available = modelBuilder.open(after, ESCAPE);
    if (!available || !changesContent(changeBetween(after, escaped))) return;
    if (!modelBuilder.events.has(ESCAPE))
      this.accept({ id: ESCAPE, available, paths: [[...(candidate.paths[0] ?? []), candidate.id]] }, 'structural');
    modelBuilder.noteStep(ESCAPE, after, escaped);
  }

  private tryDismissing({ available, paths }: UntriedEvent): void {
    const { modelBuilder } = this.ripContext;
    const varied = dismissing(available);
    const id = modelBuilder.idOf(varied);
    if (this.claimed.has(id)) return;
    this.claimed.add(id);
    modelBuilder.addDismissal(id);
    this.frontier.add({ id, available: varied, paths });
  }

  private accept({ id, available, paths }: UntriedEvent, kind: GuiEvent['kind']): void {
    const { modelBuilder } = this.ripContext;
    const { value, ...action } = available.action;
    const fixedValue = GESTURES[action.gesture].hasSampleValue || value === undefined ? {} : { value };
    const rows = available.rows.length > 1 ? { rows: available.rows.length } : {};
    modelBuilder.add({
      id,
      ...action,
      ...fixedValue,
      window: modelBuilder.windows.enter(available),
      kind,
      path: paths[0] ?? [],
      ...rows,
      ...partInForm(available),
    });
    this.locked.delete(id);
  }

  private retry(candidate: UntriedEvent): void {
    const { id, available, paths } = candidate;
    if (paths.length > 1) this.frontier.putBack([{ ...candidate, paths: paths.slice(1) }]);
    else if (available.access === 'disabled') this.claimed.delete(id);
    else {
      if (!available.speculative) this.lost.add(id);
      this.release(id);
    }
  }

  private release(id: string): void {
    if (countUp(this.tries, id) + 1 < MOST_TRIES) this.claimed.delete(id);
  }

  private discover({ view, paths }: ReachedView): void {
    const { modelBuilder, runner } = this.ripContext;
    runner.excludes.noteEvents(modelBuilder.actionsOf(view).keys());
    for (const [id, available] of modelBuilder.actionsOf(view)) {
      if (this.claimed.has(id) || available.access === 'covered' || this.barred.has(available.action.widget)) continue;
      if (available.skip) {
        if (!available.speculative || available.skip === EXCLUDED) modelBuilder.skipped.set(id, available.skip);
        this.claimed.add(id);
        continue;
      }
      if (available.access === 'disabled') {
        if (available.speculative || this.locked.has(id)) continue;
        this.locked.set(id, routeAlong(paths[0] ?? [], this.ripContext.modelBuilder.isStructural).reaching);
        // A form's button may only be waiting for its fields.
        if (available.formRole !== 'submits') continue;
      }
      this.claimed.add(id);
      this.frontier.add({ id, available, paths: uniqueBy(paths, String) });
    }
  }
}
