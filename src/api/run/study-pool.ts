import pLimit from 'p-limit';
import { combinableGraph } from '../../../replayer/plan/event-rows.ts';
import { groupPairs } from '../../../replayer/plan/strategies/pairs.ts';
import { rowsOf } from '../../../replayer/plan/strategy.ts';
import { learnFromAll, recordRow } from '../../../replayer/record/recorder.ts';
import { sampleNoise } from '../../../replayer/record/sample.ts';
import { requireWayIn } from '../../../ripper/explore/dead-ends.ts';
import type { Explorer } from '../../../ripper/explore/explorer.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { MeasuredTest, MutantRunner } from '../../faults/index.ts';
import type { Budget } from '../../model/budget.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Model } from '../../model/gui.ts';
import type { SuiteKind } from '../../model/matrix.ts';
import { DEFAULT_LENGTH, type RecordedTest } from '../../model/suite.ts';
import { planPool, StepShares, type Turn } from '../../study/index.ts';
import type { Job } from './job.ts';
import { checkModel, explorerOf } from './ripping.ts';
import { requireFaults, type SeedingOptions } from './seeding.ts';

const RIP_SHARE = 0.12;

/** How the time after the rip is shared, in runs of the whole pool. Each seeded build takes one more. */
const RUNS = { recordingAndMeasuring: 3.5, mutants: 3.5 };

/** Beyond so many tests, and this share of them, the app itself does not bear instrumenting. */
const MOST_UNSTEADY = { tests: 3, share: 0.1 };

export interface PoolTest extends MeasuredTest {
  kind: SuiteKind;
}

/** The measured tests of a study. One that does not repeat is left out, so that it cannot end a long run. */
export class StudyPool {
  tests: PoolTest[] = [];
  unsteady = 0;

  constructor(
    private readonly job: Job,
    private readonly runner: MutantRunner,
  ) {}

  /** Gives each test as measured, or nothing for one that is left out. */
  async add(tests: readonly { kind: SuiteKind; test: RecordedTest }[]): Promise<(PoolTest | undefined)[]> {
    const measured = await pLimit(this.job.workers.count).map(tests, async ({ kind, test }) => {
      const one = await this.runner.measure(test).catch((error) => this.leaveOut(error, tests.length));
      return one && { ...one, kind };
    });
    this.tests.push(...measured.filter((one) => one !== undefined));
    return measured;
  }

  /** Rips the build, and then records the kinds of suite in turns for their share of the budget. Gives the events. */
  async record(build: Build, options: SeedingOptions & { model?: Model }): Promise<string[]> {
    const { job } = this;
    const walker = await explorerOf(job, build);
    const walks = await this.walk(walker, job.budget.share(RIP_SHARE));
    const explorer = options.model ? await explorerOf(job, build, options.model) : walker;
    checkModel(job, explorer);
    const model = explorer.model();
    const follows = combinableGraph(model);
    const { rows, groupEnds, mostSteps } = planPool({
      follows,
      groups: model.groups,
      groupPairs: rowsOf([groupPairs], { model: () => model, length: DEFAULT_LENGTH, config: job.config }),
      seed: job.config.seed,
    });
    const shares = new StepShares({ ...rows, 'steered walks': walks.map(({ steps }) => steps) }, mostSteps);
    const allRuns = RUNS.recordingAndMeasuring + RUNS.mutants + (options.seeded?.length ?? 0);
    const budget = job.budget.share(RUNS.recordingAndMeasuring / allRuns);
    const turns: Turn[] = [];
    for (let round = shares.next(); round.length > 0 && !budget.spent; round = shares.next()) {
      const recorded = await Promise.all(
        round.map(({ kind, index }) =>
          kind === 'steered walks'
            ? undefined
            : recordRow(rows[kind][index] ?? [], index, explorer.ripContext, model, job.budget, 'quick'),
        ),
      );
      learnFromAll(recorded, explorer);
      const tests = round.flatMap(({ kind, index }, place) => {
        const test = kind === 'steered walks' ? walks[index] : recorded[place]?.test;
        return test ? { kind, index, test } : [];
      });
      for (const { kind, test } of tests) shares.charge(kind, test.steps.length);
      await sampleNoise(
        tests.map(({ test }) => test),
        job.workers,
        build,
        job.noise,
      );
      const measured = await this.add(tests);
      turns.push(...tests.filter((_, place) => measured[place]));
      requireFaults(this.runner.codebase, options);
      job.report('record', this.tests.length, 0);
    }
    const isKept = turns.map((turn) => !shares.isOfUnfinishedGroup(turn, groupEnds));
    this.tests = this.tests.filter((_, place) => isKept[place]);
    if (this.tests.length === 0)
      throw new GuiripError(
        'not-enough-tested',
        'The budget ran out before the pool was recorded. Give a larger --budget.',
      );
    return [...follows.keys()];
  }

  /** The walks with which `check` opens. Events that they had no time for have no edges, and stay out of the model. */
  private async walk(explorer: Explorer, budget: Budget): Promise<RecordedTest[]> {
    const walks: RecordedTest[] = [];
    while (explorer.waiting > 0 && !budget.spent) {
      walks.push(...(await explorer.walk(this.job.budget)));
      this.job.report('rip', explorer.ripContext.modelBuilder.events.size, explorer.waiting);
    }
    requireWayIn(explorer);
    return walks;
  }

  private leaveOut(error: unknown, inBatch: number): undefined {
    const most = MOST_UNSTEADY.tests + MOST_UNSTEADY.share * (this.tests.length + inBatch);
    if (!(error instanceof GuiripError) || error.code !== 'bad-target' || ++this.unsteady > most) throw error;
  }
}
