import { Campaign } from '../replayer/campaign.ts';
import { Examiner } from '../replayer/examiner.ts';
import type { Goal } from '../replayer/goals.ts';
import { stages } from '../replayer/plan.ts';
import { sampleNoise } from '../replayer/sample.ts';
import { goalsOf, resolved, stagesOf } from '../replayer/suite-plan.ts';
import type { Explorer } from '../ripper/explorer.ts';
import { combinableEvents } from '../ripper/groups.ts';
import { DEFAULT_LENGTH, generate } from './generate.ts';
import { Job } from './job.ts';
import type { Budget } from './model/budget.ts';
import type { Result, Verdict } from './model/finding.ts';
import type { Model } from './model/gui.ts';
import type { Options, SuiteOptions } from './model/options.ts';
import type { RecordedTest, Recording, Suite } from './model/suite.ts';
import { resultOf } from './result.ts';

const DEFAULT_BUDGET = '5m';

/** Shares of the time that is left: for the rip, and for beginning tests, so that the last can be judged. */
const SHARES = { rip: 0.35, check: 0.85, record: 0.95 };

export interface Run {
  result: Result;
  model: Model;
  suite: Suite;
  recording: Recording;
}

/** Rips, generates, records, replays and compares. With one target it looks for crashes only. */
export async function check(
  golden: string,
  candidate: string | undefined,
  options: Options & SuiteOptions = {},
): Promise<Run> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET });
  const goldenBuild = await job.open(golden);
  const candidateBuild = candidate === undefined ? goldenBuild : await job.open(candidate);
  const explorer = await job.rip(goldenBuild, job.budget.share(SHARES.rip));
  const examiner = new Examiner(
    { workers: job.workers, golden: goldenBuild, candidate: candidateBuild },
    job.noise,
    job.budget,
  );
  const recorded = startRecording(job, explorer, job.budget.share(SHARES.check), options);
  const { campaign, batches } = recorded;
  for await (const tests of batches) {
    // With two builds, confirming a difference teaches the noise. With one, a later replay needs it learned now.
    if (candidate === undefined) await sampleNoise(tests, job.workers, goldenBuild, job.noise);
    else for (const test of tests) job.noise.learnClock(test);
    await examiner.examine(tests);
    job.report('check', examiner.examined.length, campaign.queue.length, examiner.verdict().findings);
  }
  return runOf(job, explorer, recorded, examiner.verdict(), examiner.examined);
}

/** Records a suite on the golden build. It rips and generates first what it is not given. */
export async function record(
  golden: string,
  options: Options & SuiteOptions & { model?: Model; suite?: Suite } = {},
): Promise<Run> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET });
  const build = await job.open(golden);
  const explorer = await job.rip(build, job.budget.share(SHARES.rip), options.model);
  const recorded = startRecording(job, explorer, job.budget.share(SHARES.record), options);
  const { campaign, batches } = recorded;
  for await (const tests of batches) {
    await sampleNoise(tests, job.workers, build, job.noise);
    job.report('record', campaign.tests.length, campaign.queue.length);
  }
  return runOf(
    job,
    explorer,
    recorded,
    { findings: [], flaky: [], unconfirmed: [], alreadyThere: [], masks: [...job.noise.masks] },
    campaign.tests,
  );
}

interface Recorded {
  campaign: Campaign;
  batches: AsyncIterable<RecordedTest[]>;
  /** The suite that was given or asked for. Without one, the plan grows as it runs. */
  fixed?: { suite: Suite; goals: Goal[] };
}

function startRecording(
  job: Job,
  explorer: Explorer,
  budget: Budget,
  options: Options & SuiteOptions & { suite?: Suite },
): Recorded {
  const campaign = new Campaign(explorer, budget);
  const { ledger } = campaign;
  const { criterion, strength, length = DEFAULT_LENGTH } = options;
  const model = explorer.model();
  const given = options.suite ?? (criterion || strength ? generate(model, options) : undefined);
  if (!given) {
    const plan = stages({ model: () => explorer.model(), ledger, length, seed: job.config.seed });
    return { campaign, batches: campaign.record(plan, true) };
  }
  const suite = resolved(given, model, job.config);
  const fixed = { suite, goals: goalsOf(suite, model) };
  return { campaign, fixed, batches: campaign.record(stagesOf(suite, fixed.goals, ledger), false) };
}

function runOf(
  job: Job,
  explorer: Explorer,
  { campaign, fixed }: Recorded,
  verdict: Verdict,
  judged: readonly RecordedTest[],
): Run {
  const model = explorer.model();
  const { tests, ledger } = campaign;
  const intent = {
    events: model.events.map(({ id }) => id),
    pairs: { events: combinableEvents(model).map(({ id }) => id), planned: fixed?.suite.rows },
    goals: fixed?.goals ?? [],
    skipped: model.skipped,
    feasibility: ledger.feasibility,
  };
  const complete = campaign.queue.length === 0 && judged.length === tests.length;
  return {
    result: resultOf(job, { verdict, tests: judged, intent, complete }),
    model,
    suite: fixed?.suite ?? { rows: tests.map(({ row }) => row) },
    recording: {
      seed: job.config.seed,
      background: model.background,
      masks: [...verdict.masks, ...job.noise.dormant],
      tests,
    },
  };
}
