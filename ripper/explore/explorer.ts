import { uniqBy } from 'es-toolkit/array';
import type { Session } from '../../src/browser/runner.ts';
import { type AvailableAction, nameOfAction, type Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Model, SkippedEvent } from '../../src/model/gui.ts';
import type { RecordedTest } from '../../src/model/suite.ts';
import type { View } from '../../src/model/view.ts';
import { type Aim, LEAST_RELEVANCE } from '../aim/aim.ts';
import { CodeRuns } from '../aim/code-runs.ts';
import { Responsiveness } from '../devices/responsiveness.ts';
import { type Occasion, Occasions } from '../timing/occasions.ts';
import { AimedPriority } from './aimed-priority.ts';
import { Constraints } from './constraints.ts';
import type { History } from './history.ts';
import { Learner, type LearnerData } from './learner.ts';
import { type Path, Paths } from './paths.ts';
import { planWalks } from './plan-walks.ts';
import { tierOf } from './priority.ts';
import type { RipContext } from './rip-context.ts';
import { Walk } from './walk.ts';
import { testOfWalk } from './walk-test.ts';

/** A round has a fixed number of walks, so that the model does not depend on the number of workers. */
const WALKS_IN_ROUND = 4;

/** The first walks are short, so that a finding shows within seconds. */
const WALK_LENGTH = { first: 8, growth: 8, most: 32 };

/** Aimed rounds are short, since each learns from the last where to go. */
const AIMED = { walks: 2, length: 16 };

const WALKING = { actions: true, learn: true, staysLoggedIn: true };

export interface RipProgress {
  model: Model;
  paths: [string, readonly Path[]][];
  rowBefore: [string, string][];
  learner: LearnerData;
  occasions: Occasion[];
  rounds: number;
}

/** Finds the GUI's events in rounds of walks. Each walk is a test. */
export class Explorer {
  /** What the start page showed. */
  start: View | undefined;
  learner: Learner;
  occasions: Occasions;
  readonly codeRuns = new CodeRuns();
  readonly responsiveness = new Responsiveness();
  readonly constraints: Constraints;
  private rounds = 0;

  constructor(readonly ripContext: RipContext) {
    const { modelBuilder, runner } = ripContext;
    this.learner = new Learner(modelBuilder, runner.learned);
    this.occasions = new Occasions(modelBuilder, runner.excludes.matches);
    this.constraints = new Constraints(runner.config);
    runner.excludes.noteEvents([...modelBuilder.events.keys(), ...modelBuilder.skipped.keys()]);
  }

  get waiting(): number {
    return this.learner.frontier.waiting.size;
  }

  /** The best tier in which an action waits. */
  get tier(): number {
    return tierOf(Math.max(0, ...[...this.learner.frontier.waiting.values()].map((one) => this.learner.worthOf(one))));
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
    this.noteView(view);
    this.learner.discover({ steps: [], views: [view] });
  }

  /** Takes one round of walks, and gives their tests. With an `aim`, they try only what may lead to a change. */
  async walk(budget: Budget, aim?: Aim, mostWalks = WALKS_IN_ROUND): Promise<RecordedTest[]> {
    const { runner, build, modelBuilder } = this.ripContext;
    // With a reset, an instance takes one test at a time, and more walks would only cross each other's ways.
    const most = Math.min(
      mostWalks,
      aim ? AIMED.walks : WALKS_IN_ROUND,
      runner.config.reset ? build.instances.length : WALKS_IN_ROUND,
    );
    const length = aim
      ? AIMED.length
      : Math.min(WALK_LENGTH.most, WALK_LENGTH.first + WALK_LENGTH.growth * this.rounds++);
    const plans = planWalks(this.learner, most, length, aim);
    const walks = await Promise.all(
      plans.map((plan) =>
        runner.run(build, { ...WALKING, budget, goesTo: modelBuilder.entryTo(plan.lead) }, async (session) => {
          const learner = this.learner.copy();
          learner.modelBuilder.meet(session.view);
          const walk = new Walk(session, learner, plan, this.constraints, budget);
          await walk.run();
          return walk;
        }),
      ),
    );
    const done = walks.filter((walk) => walk !== undefined);
    const tests = done.flatMap(
      ({ session }) => testOfWalk(this.learnFrom(session), session.trace(), modelBuilder) ?? [],
    );
    for (const { session, chooser, plan } of budget.spent ? [] : done) {
      const missed = [...chooser.sought].filter((id) => !session.steps.some(({ event }) => event === id));
      for (const id of missed) this.learner.missedByWalk.add(id);
      if (missed.includes(plan.lead)) this.learner.noteUnreached(plan.lead);
    }
    return tests;
  }

  /** How likely the best action that waits is to lead to a change. It is 0 where none is worth a walk. */
  promiseOf(aim: Aim): number {
    const worthOf = new AimedPriority(aim, this.learner).worths();
    const best = Math.max(0, ...Array.from(this.learner.frontier.waiting, ([id, available]) => worthOf(id, available)));
    return best >= LEAST_RELEVANCE ? best : 0;
  }

  /** Walks until it has tried all actions that are `wanted`, and leaves the others that it comes upon. */
  async explore(budget: Budget, wanted = (_id: string, _available: AvailableAction): boolean => true): Promise<void> {
    const { waiting } = this.learner.frontier;
    for (;;) {
      for (const [id, available] of waiting) if (!wanted(id, available)) waiting.delete(id);
      if (waiting.size === 0 || budget.spent) return;
      await this.walk(budget);
    }
  }

  /** Learns from a test. Gives it up to the first step that no test may take, with its events named as the model has them. */
  learnFrom({ steps, views }: History): History {
    const { modelBuilder, runner } = this.ripContext;
    const named: Step[] = [];
    const sofar = (): History => ({ steps: named, views: views.slice(0, named.length + 1) });
    for (const view of views) this.noteView(view);
    for (const [index, step] of steps.entries()) {
      named.push({ ...step, event: this.idOf(step, views[index]) });
      const mayBeTaken = this.learner.learnStep(sofar());
      if (runner.config.timing) this.occasions.note(sofar());
      if (mayBeTaken) continue;
      named.pop();
      break;
    }
    const events = named.map(({ event }) => event);
    modelBuilder.noteLateEnabling(events, sofar().views);
    this.codeRuns.note(events, sofar().views, (id) => modelBuilder.events.has(id) && !modelBuilder.isMove(id));
    this.releaseDoubtful();
    return sofar();
  }

  /** Adds the events that there was no time to try to the model, unless they are speculative. */
  adoptUntried(): void {
    const { waiting } = this.learner.frontier;
    for (const [id, available] of waiting) {
      if (available.speculative) continue;
      this.learner.accept(id, available, 'system');
      waiting.delete(id);
    }
  }

  /** Takes up only the `wanted` widgets of what a test ends on, and never the `barred` ones. */
  lookAt(session: Session, wanted: (widget: string) => boolean, barred: ReadonlySet<string>): void {
    const { modelBuilder } = this.ripContext;
    const { steps, view } = session;
    this.learner.claims.barred = barred;
    if (steps.length === 0) modelBuilder.noteStart(view);
    modelBuilder.meet(view);
    for (const [id, { action }] of modelBuilder.actionsOf(view))
      if (!wanted(action.widget ?? '')) this.learner.claims.reserve(id);
    this.noteView(view);
    this.learner.discover(session);
  }

  model(): Model {
    const { modelBuilder, runner } = this.ripContext;
    const { frontier, claims } = this.learner;
    const untried: SkippedEvent[] = [
      ...claims.untried(),
      ...[...frontier.waiting].flatMap(([event, { speculative }]) =>
        speculative ? [] : { event, reason: 'the budget ran out' },
      ),
    ].filter(({ event }) => !modelBuilder.events.has(event) && !modelBuilder.skipped.has(event));
    return modelBuilder.toModel(
      runner.learned.background,
      uniqBy(untried, ({ event }) => event),
    );
  }

  /** What a later run needs to go on from here. */
  bookmark(): RipProgress {
    const { modelBuilder, runner } = this.ripContext;
    const model = modelBuilder.toModel(runner.learned.background);
    return {
      model,
      paths: modelBuilder.paths.entries(),
      rowBefore: [...modelBuilder.rowBefore],
      learner: this.learner.toData(),
      occasions: this.occasions.all,
      rounds: this.rounds,
    };
  }

  resume({ paths, rowBefore, learner, occasions, rounds }: RipProgress): void {
    const { modelBuilder, runner } = this.ripContext;
    modelBuilder.paths = new Paths(paths);
    modelBuilder.rowBefore = new Map(rowBefore);
    this.learner = new Learner(modelBuilder, runner.learned, learner);
    this.occasions = new Occasions(modelBuilder, runner.excludes.matches, occasions);
    this.rounds = rounds;
  }

  /** Two walks of one round may each have met a kind of page first, under routes of their own. */
  private idOf(step: Step, before: View | undefined): string {
    const actions = before && this.ripContext.modelBuilder.actionsOf(before);
    if (!actions || actions.has(step.event)) return step.event;
    return [...actions].find(([, { action }]) => nameOfAction(action) === nameOfAction(step))?.[0] ?? step.event;
  }

  private noteView(view: View): void {
    const { modelBuilder, runner } = this.ripContext;
    runner.excludes.noteEvents(modelBuilder.actionsOf(view).keys());
    this.responsiveness.note(view);
  }

  private releaseDoubtful(): void {
    const { claims, frontier } = this.learner;
    const isClear = (id: string): boolean => this.ripContext.runner.excludes.nearMissOf(id) === undefined;
    for (const [id, available] of claims.takeCleared(isClear)) frontier.waiting.set(id, available);
  }
}
