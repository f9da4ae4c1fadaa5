import { valueRows } from '../../../replayer/plan/inputs/page-rows.ts';
import { LostRows } from '../../../replayer/plan/lost-rows.ts';
import { AimedRecorder } from '../../../replayer/record/aimed-recorder.ts';
import { DeviceRecorder } from '../../../replayer/record/device-recorder.ts';
import { SuiteRecorder } from '../../../replayer/record/suite-recorder.ts';
import { TimingRecorder } from '../../../replayer/record/timing-recorder.ts';
import type { Explorer } from '../../../ripper/explore/explorer.ts';
import { Feasibility } from '../../criteria/index.ts';
import type { Budget } from '../../model/budget.ts';
import { blocksIn } from '../../model/fields.ts';
import type { Result, Verdict } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import { reachingEventsOf } from '../../model/interactions.ts';
import type { Batches, RecordedTest, Recording, Row, Suite } from '../../model/suite.ts';
import { DEFAULT_LENGTH } from '../../model/suite.ts';
import type { Aiming } from '../change/aiming.ts';
import type { Checkpoint } from './checkpoints.ts';
import type { Job } from './job.ts';
import { Mapping } from './mapping.ts';
import { intentOfSuite, type RunOutcome, resultOf, resultSoFar } from './result.ts';
import { checkModel, explore } from './ripping.ts';
import type { TestSource } from './round.ts';
import { isSearch, planRun, type RecordingRequest, type RunPlan } from './run-plan.ts';
import { SHARES } from './shares.ts';

export interface Run {
  result: Result;
  model: Model;
  suite: Suite;
  recording: Recording;
}

/** What differs between the callers that record. */
export interface RecordingPolicy {
  budget: Budget;
  learnNoise: TestSource['learnNoise'];
  /** Rows of the user's, which run before all else. */
  written?: readonly Row[];
  /** Tests of an earlier recording, which are taken again step for step. */
  again?: readonly RecordedTest[];
  /** The default plan ends once it has so many tests. */
  enoughTests?: number;
  aiming?: Aiming;
  /** The search ends once the changes are covered. */
  stopEarly?: boolean;
}

/** A live golden build as the source of a run's tests: it explores, plans and records them, and sums them up. */
export class RecordingRun implements TestSource {
  /** Both are there once the app is mapped. */
  private planned: { plan: RunPlan; suiteRecorder: SuiteRecorder } | undefined;
  private readonly mapping: Mapping;
  private readonly isSearch: boolean;
  private readonly lost = new LostRows();
  private readonly aimed: AimedRecorder | undefined;
  private readonly devices: DeviceRecorder | undefined;
  private readonly timing: TimingRecorder | undefined;

  constructor(
    private readonly job: Job,
    private readonly explorer: Explorer,
    private readonly options: RecordingRequest,
    private readonly policy: RecordingPolicy,
  ) {
    const { recording, unrun = policy.written ?? [] } = job.earlier ?? {};
    this.mapping = new Mapping(explorer, policy.budget, [...(recording?.tests ?? [])], unrun);
    this.isSearch = isSearch(options);
    const { aiming, budget } = policy;
    this.aimed = aiming && this.isSearch ? new AimedRecorder(explorer, aiming, budget, this) : undefined;
    const source = { aim: () => aiming?.aim(), enter: this.enter.bind(this) };
    if (this.isSearch) {
      const { earlier, config } = job;
      this.devices = new DeviceRecorder(explorer, budget, { ...source, named: job.devices, earlier: earlier?.devices });
      if (config.timing) this.timing = new TimingRecorder(explorer, budget, { ...source, earlier: earlier?.timing });
    }
    if (recording) job.noise.restore(recording.masks);
  }

  get tests(): RecordedTest[] {
    return this.planned?.suiteRecorder.tests ?? this.mapping.tests;
  }

  /** To stop early, it must know what the last round has shown. */
  get runsAhead(): boolean {
    return this.isSearch && !this.policy.stopEarly;
  }

  enter(tests: readonly RecordedTest[]): void {
    if (this.planned) this.planned.suiteRecorder.enter(tests);
    else this.mapping.tests.push(...tests);
  }

  turnOf(begun: number): number {
    return this.planned?.plan.turnOf(begun) ?? begun;
  }

  async *planAndRecord(): AsyncGenerator<RecordedTest[]> {
    const { aimed, timing, devices } = this;
    const { enoughTests = Number.POSITIVE_INFINITY, aiming, stopEarly } = this.policy;
    if (!this.job.earlier) yield* this.mapping.runWritten();
    if (!this.job.earlier) yield* this.mapping.retake(this.policy.again ?? []);
    const isCovered = stopEarly ? (): boolean => aiming?.isCovered() === true : undefined;
    const finishes = (): boolean => !aimed?.hasStoppedEarly;
    const search = aimed?.beside(this.generalBatches(), isCovered) ?? this.generalBatches();
    const inWindow = timing?.beside(search, finishes) ?? search;
    for await (const batch of devices?.beside(inWindow, finishes) ?? inWindow) {
      yield batch;
      if (this.isSearch && this.planned && this.tests.length >= enoughTests) return;
    }
    if (aimed?.hasStoppedEarly) return;
    // The golden build runs a round ahead, so an empty one lets the last be heard.
    yield [];
    yield* this.planned?.suiteRecorder.record([], { lost: this.lost }) ?? [];
  }

  async learnNoise(batch: readonly RecordedTest[]): Promise<void> {
    await this.policy.learnNoise(batch);
    await this.policy.aiming?.beforeReplay();
  }

  async hear(
    batch: readonly RecordedTest[],
    judged: ReadonlyMap<RecordedTest, RecordedTest>,
    { findings }: Verdict,
  ): Promise<void> {
    if (this.isSearch) this.lost.note(batch, judged, this.explorer.ripContext.modelBuilder.paths);
    if (this.aimed) this.aimed.faulty = findings.flatMap(({ steps }) => steps.at(-1)?.event ?? []);
    await this.policy.aiming?.update(batch, this.tests);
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
      devices: this.devices?.bookmark(),
      timing: this.timing?.bookmark(),
      unrun: this.mapping.unrun,
      recording: this.job.recordingOf(this.tests),
    };
  }

  outcome(verdict: Verdict, judged: readonly RecordedTest[]): RunOutcome {
    const model = this.explorer.model();
    const { plan, suiteRecorder } = this.planned ?? {};
    const { fields, seed } = this.job.config;
    const blocks = blocksIn([...(plan?.tables ?? []), ...(plan?.suite?.rows ?? valueRows(model, fields, seed))]);
    const intent = {
      ...intentOfSuite(model, plan?.suite, this.tests, suiteRecorder?.tracker.feasibility ?? new Feasibility()),
      blocks,
    };
    intent.skipped = [...intent.skipped, ...(plan?.unknown ?? [])];
    const isDone = suiteRecorder?.queue.length === 0 && (!this.isSearch || this.explorer.waiting === 0);
    const complete =
      isDone &&
      this.aimed?.isIdle !== false &&
      [this.devices, this.timing].every((one) => one?.isDone !== false) &&
      judged.length === this.tests.length;
    return { verdict, tests: judged, intent, complete, stoppedEarly: this.aimed?.hasStoppedEarly };
  }

  async finish(verdict: Verdict, judged: readonly RecordedTest[]): Promise<Run> {
    const { job, explorer, tests } = this;
    await job.workers.servers.leaveClean();
    if (this.isSearch) explorer.adoptUntried();
    const model = explorer.model();
    return {
      result: (this.planned?.plan.isIdleShard ? resultSoFar : resultOf)(job.effort, this.outcome(verdict, judged)),
      model,
      suite: this.planned?.plan.suite ?? { rows: tests.map(({ row }) => row).filter((row) => row.length > 0) },
      recording: { ...job.recordingOf(tests), reaching: [...reachingEventsOf(model)] },
    };
  }

  private async *generalBatches(): Batches {
    const { job, explorer, options, policy, mapping, lost } = this;

    if (explorer.start) {
      if (this.isSearch) yield* mapping.walk(policy.budget.share(SHARES.map), lost);
      else await explore(job, explorer, policy.budget.share(SHARES.rip));
    }
    // What the user has named may have been seen, and be waiting for a walk.
    const namesFields = job.formSpecs.length > 0 || Object.keys(job.config.fields).length > 0;
    if (namesFields || mapping.unrun.length > 0) explorer.adoptUntried();
    checkModel(job, explorer);

    const plan = planRun(job, explorer.model(), options, mapping.unrun);
    const suiteRecorder = new SuiteRecorder(explorer, policy.budget, plan.turnOf);
    if (job.earlier?.plan) suiteRecorder.resume(job.earlier.plan);
    suiteRecorder.enter(mapping.tests);
    this.planned = { plan, suiteRecorder };
    const length = options.length ?? DEFAULT_LENGTH;
    yield* suiteRecorder.record(plan.strategies, { length, growing: this.isSearch, lost });
  }
}
