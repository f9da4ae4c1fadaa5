import { valueRows } from '../../../replayer/plan/inputs/page-rows.ts';
import { lostRows } from '../../../replayer/plan/lost-rows.ts';
import { recordRow } from '../../../replayer/record/recorder.ts';
import { SuiteRecorder } from '../../../replayer/record/suite-recorder.ts';
import { recordAsWritten } from '../../../replayer/record/written.ts';
import { requireWayIn } from '../../../ripper/explore/dead-ends.ts';
import type { Explorer } from '../../../ripper/explore/explorer.ts';
import { TIERS } from '../../../ripper/explore/priority.ts';
import { asksForCriterion } from '../../config/options.ts';
import { Feasibility } from '../../criteria/index.ts';
import type { Budget } from '../../model/budget.ts';
import { assignmentIn, blocksIn } from '../../model/fields.ts';
import type { Result, Verdict } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import type { RecordedTest, Recording, Row, Suite } from '../../model/suite.ts';
import { DEFAULT_LENGTH } from '../../model/suite.ts';
import type { Checkpoint } from './checkpoints.ts';
import type { Job } from './job.ts';
import { intentOfSuite, type RunOutcome, resultOf, resultSoFar } from './result.ts';
import type { TestSource } from './round.ts';
import { planRun, type RecordingRequest, type RunPlan } from './run-plan.ts';
import { SHARES } from './shares.ts';

/** An app that is mapped in fewer tests has its lesser events tried too before the plan is made. */
const TESTS_IN_SMALL_MAP = 24;

export interface Run {
  result: Result;
  model: Model;
  suite: Suite;
  recording: Recording;
}

/** What differs between the callers that record. */
interface RecordingPolicy {
  budget: Budget;
  learnNoise: TestSource['learnNoise'];
  /** Rows of the user's, which run before all else. */
  written?: readonly Row[];
  /** The default plan ends once it has so many tests. */
  enoughTests?: number;
}

/** A live golden build as the source of a run's tests: it explores, plans and records them, and sums them up. */
export class RecordingRun implements TestSource {
  /** Both are there once the app is mapped. */
  private planned: { plan: RunPlan; suiteRecorder: SuiteRecorder } | undefined;
  private readonly mapping: RecordedTest[];
  private readonly isSearch: boolean;
  /** Rows for the events that the candidate did not get to in a test. */
  private lost: Row[] = [];

  constructor(
    private readonly job: Job,
    private readonly explorer: Explorer,
    private readonly options: RecordingRequest,
    private readonly policy: RecordingPolicy,
  ) {
    const { recording } = job.earlier ?? {};
    this.mapping = [...(recording?.tests ?? [])];
    this.isSearch = !options.suite && !asksForCriterion(options);
    if (recording) job.noise.restore(recording.masks);
  }

  get tests(): RecordedTest[] {
    return this.planned?.suiteRecorder.tests ?? this.mapping;
  }

  get runsAhead(): boolean {
    return this.isSearch;
  }

  turnOf(begun: number): number {
    return this.planned?.plan.turnOf(begun) ?? begun;
  }

  async *planAndRecord(): AsyncGenerator<RecordedTest[]> {
    const { enoughTests = Number.POSITIVE_INFINITY } = this.policy;
    for await (const batch of this.batches()) {
      yield batch;
      if (this.isSearch && this.planned && this.tests.length >= enoughTests) return;
    }
  }

  learnNoise(batch: readonly RecordedTest[]): Promise<void> {
    return this.policy.learnNoise(batch);
  }

  hear(batch: readonly RecordedTest[], judged: ReadonlyMap<RecordedTest, RecordedTest>): void {
    if (!this.isSearch) return;
    const rows = lostRows(batch, judged, this.explorer.ripContext.modelBuilder.paths);
    if (this.planned) this.planned.suiteRecorder.putFirst(rows);
    else this.lost.push(...rows);
  }

  progress(done: number): ReturnType<TestSource['progress']> {
    const { explorer, planned } = this;
    if (planned) return { done, queued: planned.suiteRecorder.queue.length };
    return { stage: 'rip', done: explorer.ripContext.modelBuilder.events.size, queued: explorer.waiting };
  }

  checkpoint(): Checkpoint {
    return {
      rip: this.explorer.bookmark(),
      plan: this.planned?.suiteRecorder.bookmark(),
      recording: this.job.recordingOf(this.tests),
    };
  }

  outcome(verdict: Verdict, judged: readonly RecordedTest[]): RunOutcome {
    const model = this.explorer.model();
    const { plan, suiteRecorder } = this.planned ?? {};
    const { fields, seed } = this.job.config;
    const blocks = blocksIn([...(plan?.tables ?? []), ...(plan?.suite?.rows ?? valueRows(model, fields, seed))]);
    const intent = {
      ...intentOfSuite(model, plan?.suite, suiteRecorder?.tracker.feasibility ?? new Feasibility()),
      blocks,
    };
    intent.skipped = [...intent.skipped, ...(plan?.unknown ?? [])];
    const isDone = suiteRecorder?.queue.length === 0 && (!this.isSearch || this.explorer.waiting === 0);
    return { verdict, tests: judged, intent, complete: isDone && judged.length === this.tests.length };
  }

  async finish(verdict: Verdict, judged: readonly RecordedTest[]): Promise<Run> {
    const { job, explorer, tests } = this;
    await job.workers.servers.leaveClean();
    if (this.isSearch) explorer.adoptUntried();
    return {
      result: (this.planned?.plan.isIdleShard ? resultSoFar : resultOf)(job.effort, this.outcome(verdict, judged)),
      model: explorer.model(),
      suite: this.planned?.plan.suite ?? { rows: tests.map(({ row }) => row).filter((row) => row.length > 0) },
      recording: job.recordingOf(tests),
    };
  }

  private async *batches(): AsyncGenerator<RecordedTest[]> {
    const { job, explorer, options, policy } = this;
    const unrun = job.earlier ? [...(policy.written ?? [])] : yield* this.runWritten();
    if (explorer.start) {
      if (this.isSearch) yield* this.map(policy.budget.share(SHARES.map), unrun);
      else await job.explore(explorer, policy.budget.share(SHARES.rip));
    }
    job.checkModel(explorer);

    const plan = planRun(job, explorer.model(), options, unrun);
    const suiteRecorder = new SuiteRecorder(explorer, policy.budget, plan.turnOf);
    if (job.earlier?.plan) suiteRecorder.resume(job.earlier.plan);
    suiteRecorder.enter(this.mapping);
    this.planned = { plan, suiteRecorder };
    yield* suiteRecorder.record(plan.strategies, { length: options.length ?? DEFAULT_LENGTH, growing: this.isSearch });
  }

  /** Gives back the rows that cannot run before there is a model. */
  private async *runWritten(): AsyncGenerator<RecordedTest[], Row[]> {
    const { written = [], budget } = this.policy;
    const results = await Promise.all(written.map((row) => recordAsWritten(row, this.explorer, budget)));
    const recorded = results.filter((one) => one !== undefined);
    // A test value may become a widget's name, and that is no new event.
    for (const { test, session } of recorded) if (!test.row.some(assignmentIn)) this.explorer.learnFrom(session);
    if (recorded.length > 0) yield this.keep(recorded.map(({ test }) => test));
    return written.filter((_, index) => !results[index]);
  }

  /** Walks alone. In a large app they end with the controls, and go on to its lesser events beside the plan. */
  private async *map(share: Budget, unrun: readonly Row[]): AsyncGenerator<RecordedTest[]> {
    const { explorer } = this;
    const { budget } = this.policy;
    // The user's own rows do not wait for a map that may take the whole budget.
    const hasRowsWaiting = this.job.formSpecs.length > 0 || unrun.length > 0;
    const mayGoOn = (): boolean => {
      if (budget.spent || explorer.waiting === 0) return false;
      if (share.spent) return explorer.tier === TIERS.main && !hasRowsWaiting;
      return explorer.tier > TIERS.lesser || this.mapping.length < TESTS_IN_SMALL_MAP;
    };
    while (mayGoOn()) {
      yield this.keep(await explorer.walk(budget));
      const retakes = this.lost
        .splice(0)
        .map((row) => recordRow(row, 0, explorer.ripContext, explorer.model(), budget, 'quick'));
      const tests = (await Promise.all(retakes)).flatMap((one) => (one ? { ...one.test, row: one.test.ran } : []));
      if (tests.length > 0) yield this.keep(tests);
    }
    requireWayIn(explorer);
  }

  private keep(tests: RecordedTest[]): RecordedTest[] {
    this.mapping.push(...tests);
    return tests;
  }
}
