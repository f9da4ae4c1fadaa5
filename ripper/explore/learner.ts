import type { Runner } from '../../src/browser/runner.ts';
import type { AvailableAction } from '../../src/model/action.ts';
import { countUp } from '../../src/model/collections.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { GuiEvent } from '../../src/model/gui.ts';
import { shortHash } from '../../src/model/hash.ts';
import { LOGS_OUT, MAY_BE_EXCLUDED } from '../../src/safety/harm.ts';
import { Claims, type ClaimsData } from './claims.ts';
import { destinationOf, isWorthKeeping, kindOf, type Probe } from './classify.ts';
import { Frontier, type FrontierData } from './frontier.ts';
import { directPath, type History, keepsTo, pathsThroughChanges, wasOpenBefore } from './history.ts';
import { afterSending, type LoginProgress } from './login-progress.ts';
import { type ModelBuilder, partInForm } from './model-builder.ts';
import { pairsCompleted } from './partners.ts';
import { worthOf } from './priority.ts';
import { acceptedValues } from './refused-values.ts';
import { kindOfRow, RowKinds, type RowKindsData } from './row-kinds.ts';
import { changeBetween, changesContent, footprintOf } from './step-effect.ts';
import { dismissing } from './view-events.ts';

/** What is left of an action's worth for each event on the path to it. */
const DEPTH_DECAY = 0.85;

/** After so many tries on one page, its other actions are worth half. */
const TRIES_TO_HALVE = 6;

/** All that a learner knows beside the model. */
export interface LearnerData {
  frontier: FrontierData;
  claims: ClaimsData;
  triesOnPage: [string, number][];
  missedByWalk: string[];
  paired: string[];
  rowKinds: RowKindsData;
  login: LoginProgress;
}

/** Takes what each step showed into the model, and the actions that it uncovered into the frontier. */
export class Learner {
  readonly frontier: Frontier;
  readonly claims: Claims;
  login: LoginProgress;
  /** Actions that a walk has set out for in vain. They are left to one that follows their path from the start. */
  readonly missedByWalk: Set<string>;
  /** The pairs of like events that have run close together. */
  readonly paired: Set<string>;
  readonly rowKinds: RowKinds;
  private readonly triesOnPage: Map<string, number>;
  /** The tries that became events, by the path to them. */
  private kept = new Map<string, readonly Probe[]>();

  constructor(
    readonly modelBuilder: ModelBuilder,
    private readonly learned: Runner['learned'],
    data?: LearnerData,
  ) {
    this.frontier = new Frontier(data?.frontier);
    this.claims = new Claims(modelBuilder, data?.claims);
    this.triesOnPage = new Map(data?.triesOnPage);
    this.missedByWalk = new Set(data?.missedByWalk);
    this.paired = new Set(data?.paired);
    this.rowKinds = new RowKinds(modelBuilder, data?.rowKinds);
    this.login = data?.login ?? { askedPassword: false, passed: false };
  }

  toData(): LearnerData {
    return {
      frontier: this.frontier.toData(),
      claims: this.claims.toData(),
      triesOnPage: [...this.triesOnPage],
      missedByWalk: [...this.missedByWalk],
      paired: [...this.paired],
      rowKinds: this.rowKinds.toData(),
      login: this.login,
    };
  }

  /** One that a test can teach as it runs, with no effect on this one. */
  copy(): Learner {
    const copy = new Learner(this.modelBuilder.copy(), this.learned, this.toData());
    copy.kept = new Map(this.kept);
    copy.claims.barred = this.claims.barred;
    return copy;
  }

  worthOf(available: AvailableAction): number {
    return worthOf(available, this.frontier, this.modelBuilder.windows);
  }

  /** Orders the actions of one tier: the near before the deep, and those of a page that has had few tries. */
  scoreOf(id: string, worth: number): number {
    const { length } = this.modelBuilder.paths.to(id);
    return (
      (worth * DEPTH_DECAY ** length) / (1 + (this.triesOnPage.get(this.modelBuilder.pageOf(id)) ?? 0) / TRIES_TO_HALVE)
    );
  }

  /** The actions that have not been seen enabled so far, and wait for no try. */
  lockedActions(): [string, AvailableAction][] {
    return this.claims.stillLocked().filter(([id]) => !this.frontier.waiting.has(id));
  }

  /** Learns from the last step of a test. Gives false if no test may take it. */
  learnStep(history: History): boolean {
    const { modelBuilder } = this;
    const [before, after] = history.views.slice(-2);
    const { event: id = '', nth } = history.steps.at(-1) ?? {};
    const available = before && modelBuilder.actionsOf(before).get(id);
    if (!available || !before || !after) return true;
    const isKnown = modelBuilder.events.has(id);
    const objection = this.learned.logouts.has(id) ? LOGS_OUT : after.blocked;
    if (objection && !isKnown) {
      this.frontier.waiting.delete(id);
      if (objection === MAY_BE_EXCLUDED) this.claims.holdBack(id, available);
      else modelBuilder.skipped.set(id, objection);
      return false;
    }
    modelBuilder.meet(after);
    const probe: Probe = { id, available, before, after, earlier: history.views.at(-3) };
    if (available.formRole === 'fills') this.noteReplacedButtons(probe);
    if (!isKnown && this.isInconclusive(probe, history)) return true;
    const wasWaiting = this.frontier.waiting.delete(id);
    const isEvent = isKnown || this.judge(probe, history);
    const news = isEvent ? this.discover(history) : [];
    this.noteRow(probe, nth ?? 0, news);
    // On another row the same event has another effect by nature.
    const earlier = nth ? undefined : history.steps.slice(0, -1).map(({ event }) => event);
    if (isEvent) modelBuilder.noteStep(id, before, after, earlier);
    if (available.formRole === 'submits')
      for (const [field, value] of acceptedValues(history, modelBuilder)) modelBuilder.noteAccepted(field, value);
    for (const key of pairsCompleted(history, modelBuilder)) this.paired.add(key);
    if (!wasWaiting) return true;
    if (available.formRole !== 'fills') countUp(this.triesOnPage, modelBuilder.pageOf(id));
    this.frontier.noteTry(available, {
      isEvent,
      ledToNews: news.some((one) => one.family !== available.family && this.isNews(one)),
      choseFor: modelBuilder.open(after, id) ? undefined : footprintOf(changeBetween(before, after)).join(),
    });
    for (const [other, alike] of this.frontier.takeAlike()) if (!alike.speculative) this.accept(other, alike, 'alike');
    return true;
  }

  /** Queues the actions that the test's last view shows for the first time, and gives them. */
  discover(history: History): AvailableAction[] {
    const { modelBuilder } = this;
    const view = history.views.at(-1);
    if (!view) return [];
    const last = history.steps.at(-1)?.event;
    const direct = directPath(history, modelBuilder);
    const isDirect = keepsTo(direct, history, modelBuilder);
    // What a step did not show on another occasion takes more than that step.
    const { follows } = modelBuilder.relationsOf(last ?? '');
    const indirect = isDirect ? [] : pathsThroughChanges(history, modelBuilder);
    const found: AvailableAction[] = [];
    for (const [id, available] of modelBuilder.actionsOf(view)) {
      if (isDirect && available.access === 'open' && !wasOpenBefore(id, history, modelBuilder))
        modelBuilder.paths.confirm(id, direct);
      if (this.claims.claimed.has(id)) continue;
      if (!this.claims.claim(id, available)) {
        if (this.claims.noteIfLocked(id, available)) modelBuilder.paths.set(id, [direct]);
        continue;
      }
      const mayBeDirect = isDirect || follows.size === 0 || follows.has(id);
      modelBuilder.paths.set(id, [...(mayBeDirect ? [direct] : []), ...indirect]);
      this.frontier.add(id, available);
      found.push(available);
    }
    return found;
  }

  /** For an action that a test from the start did not find at the end of its path. */
  noteUnreached(id: string): void {
    const available = this.frontier.waiting.get(id);
    if (!available || this.modelBuilder.paths.refute(id)) return;
    this.frontier.waiting.delete(id);
    this.claims.noteUnreached(id, available);
  }

  accept(id: string, available: AvailableAction, kind: GuiEvent['kind'], leadsTo?: string): void {
    const { modelBuilder } = this;
    const { value, ...action } = available.action;
    modelBuilder.add({
      id,
      formerIds: modelBuilder.formerIdsOf(available),
      ...action,
      ...(!GESTURES[action.gesture].hasSampleValue && value !== undefined && { value }),
      window: modelBuilder.windows.enter(available),
      kind,
      ...(leadsTo && { leadsTo }),
      ...(available.rows.length > 1 && { rows: available.rows.length }),
      ...(!modelBuilder.sentEmpty.has(id) && partInForm(available)),
      family: shortHash(available.family),
    });
    this.claims.noteAccepted(id);
  }

  /** Gives whether an action that has not been tried before is an event, and if so adds it to the model. */
  private judge(probe: Probe, { views: [start] }: History): boolean {
    const { modelBuilder } = this;
    const { id, available, after } = probe;
    if (available.formRole === 'submits' && start) this.login = afterSending(this.login, start, probe);
    if (GESTURES[available.action.gesture].isCheck) return false;
    const path = modelBuilder.paths.to(id);
    const kept = this.kept.get(String(path)) ?? [];
    if (available.speculative && !isWorthKeeping(probe, kept)) {
      if (GESTURES[available.action.gesture].passesTime) this.claims.release(id);
      return false;
    }
    this.kept.set(String(path), [...kept, probe]);
    const destination = destinationOf(probe);
    this.accept(id, available, kindOf(probe, modelBuilder), destination && modelBuilder.windows.nameOf(destination));
    if (after.observation.state.some(({ role, name }) => role === 'native dialog' && name !== 'alert'))
      this.queueDismissing(id, available);
    return true;
  }

  /** A record that does not open may have been kept from it by what the test did before. It waits for another try. */
  private isInconclusive({ id, available, before, after }: Probe, history: History): boolean {
    const { modelBuilder } = this;
    const isOnRecord = available.rows.length > 1 && !available.speculative && available.action.gesture === 'click';
    return (
      isOnRecord &&
      !changesContent(changeBetween(before, after)) &&
      !keepsTo(modelBuilder.paths.to(id), history, modelBuilder) &&
      this.claims.countVainTry(id) === 0
    );
  }

  private noteRow({ id, available, before, after }: Probe, nth: number, uncovered: readonly AvailableAction[]): void {
    const { modelBuilder } = this;
    const kind = kindOfRow(available, { nth });
    this.rowKinds.noteStep({ id, rowOffset: available.rows.indexOf(nth) }, kind, before, after);
    if (kind !== undefined) for (const one of uncovered) modelBuilder.rowBefore.set(modelBuilder.idOf(one), kind);
  }

  private noteReplacedButtons({ available: field, before, after }: Probe): void {
    const { modelBuilder } = this;
    const shown = modelBuilder.actionsOf(after);
    if (![...shown.values()].some(({ form }) => form === field.form)) return;
    for (const [id, { formRole, form }] of modelBuilder.actionsOf(before))
      if (formRole === 'submits' && form === field.form && !shown.has(id)) modelBuilder.sentEmpty.add(id);
  }

  /** A bar that another page has too, or a link to a page that is known, shows nothing new. */
  private isNews(available: AvailableAction): boolean {
    if (available.speculative) return false;
    if (available.leadsTo) return this.modelBuilder.windows.familiarityOf(available.leadsTo) === 'new';
    return this.frontier.countsOf(available, 'twins').members === 1;
  }

  private queueDismissing(accepting: string, available: AvailableAction): void {
    const { modelBuilder } = this;
    const varied = dismissing(available);
    const id = modelBuilder.idOf(varied);
    if (this.claims.claimed.has(id)) return;
    this.claims.reserve(id);
    modelBuilder.addDismissal(id);
    modelBuilder.paths.set(id, [modelBuilder.paths.to(accepting)]);
    this.frontier.add(id, varied);
  }
}
