import { Campaign } from '../replayer/campaign.ts';
import type { Goal, Stage } from '../replayer/goals.ts';
import { valueRows } from '../replayer/inputs/page-rows.ts';
import { tableRows } from '../replayer/inputs/table-rows.ts';
import { stages } from '../replayer/plan.ts';
import { goalsOf, resolved, stagesOf } from '../replayer/suite-plan.ts';
import type { Explorer } from '../ripper/explorer.ts';
import { combinableEvents } from '../ripper/groups.ts';
import type { Checkpoint } from './checkpoints.ts';
import { DEFAULT_LENGTH, generate } from './generate.ts';
import type { Job } from './job.ts';
import type { Budget } from './model/budget.ts';
import { blocksIn } from './model/fields.ts';
import type { Result, Verdict } from './model/finding.ts';
import type { Model } from './model/gui.ts';
import type { Options, SuiteOptions } from './model/options.ts';
import type { RecordedTest, Recording, Row, Suite } from './model/suite.ts';
import { type Outcome, resultOf } from './result.ts';

export interface Run {
  result: Result;
  model: Model;
  suite: Suite;
  recording: Recording;
}

/** The golden build's side of `check` and `record`: it plans and records tests, and sums them up. */
export class RecordingRun {
  readonly campaign: Campaign;
  readonly batches: AsyncIterable<RecordedTest[]>;
  /** The suite that was given or asked for. Without one, the plan grows as it runs. */
  private readonly suite: Suite | undefined;
  private readonly goals: Goal[] = [];
  private readonly tables: Row[];

  constructor(
    private readonly job: Job,
    private readonly explorer: Explorer,
    budget: Budget,
    options: Options & SuiteOptions & { suite?: Suite },
  ) {
    const { criterion, strength, length = DEFAULT_LENGTH } = options;
    const model = explorer.model();
    const given = options.suite ?? (criterion || strength ? generate(model, options) : undefined);
    this.campaign = new Campaign(explorer, budget);
    const { ledger } = this.campaign;
    const { plan, recording } = job.earlier ?? {};
    if (plan && recording) {
      this.campaign.resume(plan, recording.tests);
      job.noise.restore(recording.masks);
    }
    this.suite = given && resolved(given, model, job.config);
    if (this.suite) this.goals = goalsOf(this.suite, model);
    const planned = this.suite
      ? stagesOf(this.suite, this.goals, ledger)
      : stages({ model: () => explorer.model(), ledger, length, config: job.config });
    // The user's own tables run first, whatever the suite is.
    const inSuite = new Set(this.suite?.rows.map(String));
    this.tables = job.calculations.flatMap((calculation) => tableRows(calculation, model, job.config));
    const first = { rows: this.tables.filter((row) => !inSuite.has(String(row))) };
    this.batches = this.campaign.record(after(first, planned), !this.suite);
  }

  get isOwnPlan(): boolean {
    return this.suite === undefined;
  }

  checkpoint(): Checkpoint {
    return { rip: this.explorer.bookmark(), plan: this.campaign.bookmark(), recording: this.recording() };
  }

  outcome(verdict: Verdict, judged: readonly RecordedTest[]): Outcome {
    const model = this.explorer.model();
    const { tests, ledger, queue } = this.campaign;
    const { fields, seed } = this.job.config;
    const intent = {
      blocks: blocksIn([...this.tables, ...(this.suite?.rows ?? valueRows(model, fields, seed))]),
      events: model.events.map(({ id }) => id),
      pairs: { events: combinableEvents(model).map(({ id }) => id), planned: this.suite?.rows },
      goals: this.goals,
      skipped: model.skipped,
      feasibility: ledger.feasibility,
    };
    return { verdict, tests: judged, intent, complete: queue.length === 0 && judged.length === tests.length };
  }

  async finish(verdict: Verdict, judged: readonly RecordedTest[]): Promise<Run> {
    await this.job.workers.servers.leaveClean();
    return {
      result: resultOf(this.job, this.outcome(verdict, judged)),
      model: this.explorer.model(),
      suite: this.suite ?? { rows: this.campaign.tests.map(({ row }) => row) },
      recording: this.recording(),
    };
  }

  private recording(): Recording {
    const { config, noise, workers } = this.job;
    const background = [...workers.shared.background].sort();
    return { seed: config.seed, background, masks: [...noise.masks, ...noise.dormant], tests: this.campaign.tests };
  }
}

function* after(first: Stage, rest: Iterable<Stage>): Generator<Stage> {
  yield first;
  yield* rest;
}
