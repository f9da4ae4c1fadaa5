import { Campaign } from '../replayer/campaign.ts';
import { Examiner } from '../replayer/examiner.ts';
import { stages } from '../replayer/plan.ts';
import { sampleNoise } from '../replayer/sample.ts';
import type { Explorer } from '../ripper/explorer.ts';
import { DEFAULT_LENGTH, generate } from './generate.ts';
import { Job } from './job.ts';
import type { Budget } from './model/budget.ts';
import { GuiripError } from './model/errors.ts';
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
  const { campaign, batches } = startRecording(job, explorer, job.budget.share(SHARES.check), options);
  for await (const tests of batches) {
    // With two builds, confirming a difference teaches the noise. With one, a later replay needs it learned now.
    if (candidate === undefined) await sampleNoise(tests, job.workers, goldenBuild, job.noise);
    else for (const test of tests) job.noise.learnClock(test);
    await examiner.examine(tests);
    job.report('check', examiner.examined.length, campaign.queue.length, examiner.verdict().findings);
  }
  return runOf(job, explorer, campaign, examiner.verdict(), examiner.examined);
}

/** Records a suite on the golden build. It rips and generates first what it is not given. */
export async function record(
  golden: string,
  options: Options & SuiteOptions & { model?: Model; suite?: Suite } = {},
): Promise<Run> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET });
  const build = await job.open(golden);
  const explorer = await job.rip(build, job.budget.share(SHARES.rip), options.model);
  const { campaign, batches } = startRecording(job, explorer, job.budget.share(SHARES.record), options);
  for await (const tests of batches) {
    await sampleNoise(tests, job.workers, build, job.noise);
    job.report('record', campaign.tests.length, campaign.queue.length);
  }
  return runOf(
    job,
    explorer,
    campaign,
    { findings: [], flaky: [], unconfirmed: [], alreadyThere: [], masks: [...job.noise.masks] },
    campaign.tests,
  );
}

function startRecording(
  job: Job,
  explorer: Explorer,
  budget: Budget,
  options: SuiteOptions & { suite?: Suite },
): { campaign: Campaign; batches: AsyncIterable<RecordedTest[]> } {
  const campaign = new Campaign(explorer, budget);
  const { seed } = job.config;
  const { criterion, strength, length = DEFAULT_LENGTH } = options;
  const suite =
    options.suite ??
    (criterion || strength ? generate(explorer.model(), { criterion, strength, length, seed }) : undefined);
  const stranger = suite?.rows.flat().find((event) => !explorer.ground.catalog.events.has(event));
  if (stranger)
    throw new GuiripError(
      'bad-file',
      `The suite has an event that the model lacks: ${stranger}. Run "guirip generate" again.`,
    );
  const plan = suite ? [suite.rows] : stages({ model: () => explorer.model(), ledger: campaign.ledger, length, seed });
  return { campaign, batches: campaign.record(plan, !suite) };
}

function runOf(
  job: Job,
  explorer: Explorer,
  campaign: Campaign,
  verdict: Verdict,
  judged: readonly RecordedTest[],
): Run {
  const model = explorer.model();
  const { tests } = campaign;
  const complete = campaign.queue.length === 0 && judged.length === tests.length;
  return {
    result: resultOf(job, { verdict, tests: judged, planned: model, complete }),
    model,
    suite: { rows: tests.map(({ row }) => row) },
    recording: {
      seed: job.config.seed,
      background: model.background,
      masks: [...verdict.masks, ...job.noise.dormant],
      tests,
    },
  };
}
