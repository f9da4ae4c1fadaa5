import { uniqBy } from 'es-toolkit/array';
import type { Session } from '../../src/browser/runner.ts';
import type { Budget } from '../../src/model/budget.ts';
import { countUp, getOrCreate } from '../../src/model/collections.ts';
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
import { partInForm } from './model-builder.ts';
import {
  type Probe,
  type ProbeBatch,
  type ReachedView,
  type RipContext,
  runProbeBatch,
  type UntriedEvent,
} from './probe.ts';
import { changeBetween, changesContent, footprintOf } from './step-effect.ts';
import { dismissing } from './view-events.ts';

/** An event that could not be reached again, or a `wait` that showed nothing, gets this many chances. */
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

/** Finds the GUI's events by trying the available actions, breadth first. */
export class Explorer {
  /** What the start page showed. */
  start: View | undefined;
  login: LoginProgress = { askedPassword: false, passed: false };
  private readonly frontier = new Frontier();
  private readonly tries = new Map<string, number>();
  /** The ids of all events that wait to be tried, or have been. */
  private readonly claimed: Set<string>;
  /** Events that have been seen only disabled, with the events that open their menu. */
  private readonly locked = new Map<string, string[]>();
  /** The probes that became events, by the path to them. */
  private readonly kept = new Map<string, Probe[]>();
  private barred: ReadonlySet<string | undefined> = new Set();
  private hasExplored = false;
  private readonly lost = new Set<string>();
  /** Events that are held back until every name under `exclude` has matched an event. */
  private doubtful: UntriedEvent[] = [];
  private readonly peeks = new Map<string, number>();

  constructor(readonly ripContext: RipContext) {
    this.claimed = new Set(ripContext.modelBuilder.events.keys());
    ripContext.runner.excludes.noteEvents([...this.claimed, ...ripContext.modelBuilder.skipped.keys()]);
  }

  get waiting(): number {
    return this.frontier.size;
  }

  /** Loads the app until its polls and streams are known, and queues its available actions. */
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
      for (const event of this.frontier.takeAlike()) if (!event.available.speculative) this.accept(event, 'alike');
      const { batches, thrifty } = this.frontier.takeWave();
      const results = await Promise.all(
        batches.map((batch) => runProbeBatch(this.probeBatchFor(batch, thrifty), this.ripContext, budget)),
      );
      for (const probe of results.flatMap(({ probes }) => probes)) this.takeIn(probe);
      for (const event of results.flatMap(({ unreached }) => unreached)) this.retry(event);
      this.frontier.putBack(results.flatMap(({ untried }) => untried));
      this.releaseDoubtful();
      await onWave?.();
    }
  }

  /** Adds the events that there was no time to try to the model, unless they are speculative. Tests will try them. */
  adoptUntried(): void {
    const untried = this.frontier.takeAll();
    for (const event of untried) if (!event.available.speculative) this.accept(event, 'system');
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
    // A stored model does not say which speculative actions were tried in vain, so they would all seem to be waiting.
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
      uniqBy(untried, ({ event }) => event),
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
    for (const event of waiting) this.frontier.add(event);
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

  private probeBatchFor(events: UntriedEvent[], thrifty: boolean): ProbeBatch {
    const path = events[0]?.paths[0] ?? [];
    const { reaching } = routeAlong(path, this.ripContext.modelBuilder.isStructural);
    const menus = uniqBy([...this.locked.values()], String).filter((menu) => menu.length > 0);
    const peeks = menus.filter((menu) => {
      const done = this.peeks.get(String(menu)) ?? 0;
      if (String(menu) === String(reaching)) return true;
      if (events[0]?.available.speculative || done >= MOST_PEEKS) return false;
      this.peeks.set(String(menu), done + events.length);
      return true;
    });
    return { path, reaching, events, peeks, thrifty };
  }

  private takeIn(probe: Probe): void {
    const { modelBuilder } = this.ripContext;
    const { event, before, after, escaped } = probe;
    const { id, available } = event;
    const objection = this.ripContext.runner.learned.logouts.has(id) ? LOGS_OUT : after.blocked;
    if (objection === MAY_BE_EXCLUDED) {
      this.doubtful.push(event);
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
    const kept = getOrCreate(this.kept, String(event.paths[0]), (): Probe[] => []);
    const isEvent = !available.speculative || isWorthKeeping(probe, kept);
    const known = this.claimed.size;
    if (isEvent) {
      kept.push(probe);
      this.accept(event, kindOf(probe, modelBuilder));
      modelBuilder.noteStep(id, before, after);
      if (escaped) this.noteEscape(probe, escaped);
      if (after.observation.state.some(({ role, name }) => role === 'native dialog' && name !== 'alert'))
        this.tryDismissing(event);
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
    this.doubtful = this.doubtful.filter((event) => !isReleased(event));
  }

  private noteEscape({ event, after }: Probe, escaped: Probe['after']): void {
    const { modelBuilder } = this.ripContext;
    const available = modelBuilder.open(after, ESCAPE);
    if (!available || !changesContent(changeBetween(after, escaped))) return;
    if (!modelBuilder.events.has(ESCAPE))
      this.accept({ id: ESCAPE, available, paths: [[...(event.paths[0] ?? []), event.id]] }, 'structural');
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
      formerIds: modelBuilder.formerIdsOf(available),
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

  private retry(event: UntriedEvent): void {
    const { id, available, paths } = event;
    if (paths.length > 1) this.frontier.putBack([{ ...event, paths: paths.slice(1) }]);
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
      this.frontier.add({ id, available, paths: uniqBy(paths, String) });
    }
  }
}
