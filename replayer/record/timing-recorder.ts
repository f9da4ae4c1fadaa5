import { isDead } from '../../oracles/index.ts';
import type { Aim } from '../../ripper/aim/aim.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import type { Session } from '../../src/browser/runner.ts';
import { type Step, visitedBy } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { awaitedAfter } from '../../src/model/disruption.ts';
import { type Batches, type RecordedTest, stepsIn } from '../../src/model/suite.ts';
import { planTiming, type TimingTest } from '../plan/timing-plan.ts';
import { Allowance } from './allowance.ts';
import { play } from './play.ts';
import { prefixOf } from './prefix.ts';
import { relatedTo, TimingScripts } from './timing-scripts.ts';

/** Of all steps. It is larger while tests wait that run changed code. */
const SHARE = { usual: 0.08, aimed: 0.35 };

/** A test's load costs as much as so many steps. */
const STEPS_IN_LOAD = 4;

/** It is fixed, so that the number of workers changes no test. */
const TESTS_IN_ROUND = 2;

/** A synchronous call stops its page for as long as it is held, so these tests give up on a silent page soon. */
const RECORDING = { actions: true, staysLoggedIn: true, impatient: true };

interface TimingTry {
  test?: RecordedTest;
  /** Whether its way led to a step that made the call. */
  hasArrived: boolean;
  cost: number;
}

/** Holds back and fails the calls that the search has seen, and waits for its timers, in turns with that search. */
export class TimingRecorder {
  private readonly done: Set<string>;
  private readonly allowance = new Allowance();

  constructor(
    private readonly explorer: Explorer,
    private readonly budget: Budget,
    private readonly source: {
      /** The tests that a stopped run has done. */
      earlier?: readonly string[];
      aim(): Aim | undefined;
      enter(tests: readonly RecordedTest[]): void;
    },
  ) {
    this.done = new Set(source.earlier);
  }

  get isDone(): boolean {
    return this.waiting().length === 0;
  }

  bookmark(): string[] {
    return [...this.done];
  }

  /** Once the others are done, it runs the aimed tests that are left, and with `finishes` all. */
  async *beside(others: Batches, finishes: () => boolean): Batches {
    for await (const batch of others) {
      yield batch;
      const waiting = this.waiting().filter(({ isLesser }) => !isLesser);
      this.allowance.earn(stepsIn(batch), waiting.some(({ isAimed }) => isAimed) ? SHARE.aimed : SHARE.usual);
      while (this.allowance.isDue && waiting.length > 0 && !this.budget.spent) yield* this.round(waiting);
    }
    const left = this.waiting().filter(({ isAimed }) => isAimed || finishes());
    while (left.length > 0 && !this.budget.spent) yield* this.round(left);
  }

  private waiting(): TimingTest[] {
    const { occasions, codeRuns, ripContext } = this.explorer;
    const { modelBuilder } = ripContext;
    const aim = occasions.all.length > 0 ? this.source.aim() : undefined;
    return planTiming(occasions.all, this.done, {
      relevanceOf: (event) =>
        Math.max(0, ...(aim?.targets ?? []).map((one) => aim?.closenessOf(one, codeRuns.by(event)) ?? 0)),
      submits: (event) => modelBuilder.events.get(event)?.submits === true,
    });
  }

  /** Takes the first tests off the list. */
  private async *round(waiting: TimingTest[]): Batches {
    const recorded = await Promise.all(waiting.splice(0, TESTS_IN_ROUND).map((test) => this.record(test)));
    const tests = recorded.filter((test) => test !== undefined);
    this.source.enter(tests);
    if (tests.length > 0) yield tests;
  }

  private async record(planned: TimingTest): Promise<RecordedTest | undefined> {
    const { runner, build, modelBuilder } = this.explorer.ripContext;
    const isVain = planned.kind === 'overtake' && relatedTo(planned.occasion.step.event, modelBuilder).length === 0;
    for (const way of isVain ? [] : planned.occasion.ways) {
      const options = { ...RECORDING, budget: this.budget, goesTo: visitedBy(way[0]) };
      const attempt = await runner.run(build, options, (session) => this.attempt(planned, way, session));
      if (!attempt) return undefined;
      this.allowance.spend(attempt.cost);
      if (!attempt.hasArrived) continue;
      this.done.add(planned.id);
      return attempt.test;
    }
    this.done.add(planned.id);
    return undefined;
  }

  private async attempt(planned: TimingTest, way: readonly Step[], session: Session): Promise<TimingTry> {
    const modelBuilder = this.explorer.ripContext.modelBuilder.copy();
    await play(session, way);
    modelBuilder.meet(session.view);
    const hasTried = await runScript(planned, new TimingScripts(session, modelBuilder, this.explorer.constraints));
    const trace = session.trace();
    const outcome = { hasArrived: trace.steps.length > way.length, cost: trace.steps.length + STEPS_IN_LOAD };
    const isSynchronous = isDead(session.view.observation) && awaitedAfter(trace.steps).length > 0;
    // No test takes a step that was blocked.
    const blocked = session.views.findIndex((view, taken) => taken > 0 && view.blocked !== undefined);
    const kept = prefixOf(trace, blocked < 0 ? trace.steps.length : blocked - 1);
    if (!hasTried || isSynchronous || kept.steps.length <= way.length) return outcome;
    return { ...outcome, test: { row: [], ran: [], ...kept } };
  }
}

function runScript({ kind, occasion }: TimingTest, scripts: TimingScripts): Promise<boolean> {
  if (kind === 'wait') return scripts.wait(occasion);
  if (kind === 'server error' || kind === 'lost connection')
    return scripts.fail(occasion, kind, kind === 'lost connection');
  return scripts[kind](occasion);
}
