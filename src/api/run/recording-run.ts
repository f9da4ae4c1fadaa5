import { DEFAULT_PLAN } from '../../../replayer/plan/default-plan.ts';
import { valueRows } from '../../../replayer/plan/inputs/page-rows.ts';
import { tableRows } from '../../../replayer/plan/inputs/table-rows.ts';
import { fixedRows } from '../../../replayer/plan/strategy.ts';
import { resolved, suiteStrategy } from '../../../replayer/plan/suite-plan.ts';
import { SuiteRecorder } from '../../../replayer/record/suite-recorder.ts';
import type { Explorer } from '../../../ripper/explore/explorer.ts';
import { asksForCriterion, type Options, type ShardOptions, type SuiteOptions } from '../../config/options.ts';
import type { Budget } from '../../model/budget.ts';
import { blocksIn, eventOf } from '../../model/fields.ts';
import type { Result, Verdict } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import { LOAD_STEPS, shareOf, WHOLE } from '../../model/shard.ts';
import type { RecordedTest, Recording, Row, Suite } from '../../model/suite.ts';
import { DEFAULT_LENGTH } from '../../model/suite.ts';
import { generate } from '../generate.ts';
import type { Checkpoint } from './checkpoints.ts';
import type { Job } from './job.ts';
import { intentOfSuite, type RunOutcome, resultOf, resultSoFar } from './result.ts';
import type { TestSource } from './round.ts';

export interface Run {
  result: Result;
  model: Model;
  suite: Suite;
  recording: Recording;
}

export interface RecordingRequest extends Options, SuiteOptions, ShardOptions {
  suite?: Suite;
}

/** What differs between the callers that record. */
interface RecordingPolicy {
  budget: Budget;
  learnNoise: TestSource['learnNoise'];
  /** The default plan ends once it has so many tests. */
  enoughTests?: number;
}

/** A live golden build as the source of a run's tests: it plans and records them, and sums them up. */
export class RecordingRun implements TestSource {
  readonly suiteRecorder: SuiteRecorder;
  /** Maps the number of a test in this shard to its number among the tests of all shards. */
  readonly turnOf: (begun: number) => number;
  private readonly batches: AsyncIterable<RecordedTest[]>;
  /** The suite that was given or asked for. Without one, the plan grows as it runs. */
  private readonly suite: Suite | undefined;
  private readonly tables: Row[];
  private readonly isIdleShard: boolean;

  constructor(
    private readonly job: Job,
    private readonly explorer: Explorer,
    options: RecordingRequest,
    private readonly policy: RecordingPolicy,
  ) {
    const { length = DEFAULT_LENGTH } = options;
    const model = explorer.model();
    const given = options.suite ?? (asksForCriterion(options) ? generate(model, options) : undefined);
    const suite = given && resolved(given, model, job.config);
    // The user's own tables run first, whatever the suite is.
    const inSuite = new Set(suite?.rows.map(String));
    const tables = job.formSpecs
      .flatMap((formSpec) => tableRows(formSpec, model, job.config))
      .filter((row) => !inSuite.has(String(row)));
    const rows = [...tables, ...(suite?.rows ?? [])];
    const positions = shareOf(costsOf(rows, model), options.shard ?? WHOLE);
    this.isIdleShard = positions.length === 0 && rows.length > 0;
    const own = new Set(positions);
    this.tables = tables.filter((_, index) => own.has(index));
    this.suite = suite && { ...suite, rows: suite.rows.filter((_, index) => own.has(tables.length + index)) };
    this.turnOf = (begun): number => positions[begun] ?? rows.length + begun - positions.length;

    this.suiteRecorder = new SuiteRecorder(explorer, policy.budget, this.turnOf);
    const { plan, recording } = job.earlier ?? {};
    if (plan && recording) {
      this.suiteRecorder.resume(plan);
      this.suiteRecorder.enter(recording.tests);
      job.noise.restore(recording.masks);
    }
    const strategies = [
      fixedRows('tables', this.tables),
      ...(this.suite ? [suiteStrategy(this.suite, model)] : DEFAULT_PLAN),
    ];
    this.batches = this.suiteRecorder.record(strategies, { length, growing: !this.suite });
  }

  get tests(): RecordedTest[] {
    return this.suiteRecorder.tests;
  }

  async *planAndRecord(): AsyncGenerator<RecordedTest[]> {
    const { enoughTests = Number.POSITIVE_INFINITY } = this.policy;
    for await (const batch of this.batches) {
      yield batch;
      if (!this.suite && this.tests.length >= enoughTests) return;
    }
  }

  learnNoise(batch: readonly RecordedTest[]): Promise<void> {
    return this.policy.learnNoise(batch);
  }

  queued(): number {
    return this.suiteRecorder.queue.length;
  }

  checkpoint(): Checkpoint {
    return { rip: this.explorer.bookmark(), plan: this.suiteRecorder.bookmark(), recording: this.recording() };
  }

  outcome(verdict: Verdict, judged: readonly RecordedTest[]): RunOutcome {
    const model = this.explorer.model();
    const { tests, tracker, queue } = this.suiteRecorder;
    const { fields, seed } = this.job.config;
    const blocks = blocksIn([...this.tables, ...(this.suite?.rows ?? valueRows(model, fields, seed))]);
    const intent = { ...intentOfSuite(model, this.suite, tracker.feasibility), blocks };
    return { verdict, tests: judged, intent, complete: queue.length === 0 && judged.length === tests.length };
  }

  async finish(verdict: Verdict, judged: readonly RecordedTest[]): Promise<Run> {
    await this.job.workers.servers.leaveClean();
    return {
      result: (this.isIdleShard ? resultSoFar : resultOf)(this.job.effort, this.outcome(verdict, judged)),
      model: this.explorer.model(),
      suite: this.suite ?? { rows: this.suiteRecorder.tests.map(({ row }) => row) },
      recording: this.recording(),
    };
  }

  private recording(): Recording {
    return this.job.recordingOf(this.suiteRecorder.tests);
  }
}

/** An event costs the steps of the way to it too. */
function costsOf(rows: readonly Row[], { events }: Model): number[] {
  const ways = new Map(events.map(({ id, path }) => [id, path.length]));
  return rows.map((row) => row.reduce((sum, item) => sum + 1 + (ways.get(eventOf(item)) ?? 0), LOAD_STEPS));
}
