import { Hiccups } from '../replayer/hiccups.ts';
import { retakeLateTests } from '../replayer/late-changes.ts';
import { Opening } from '../replayer/opening.ts';
import { sampleChance, sampleNoise } from '../replayer/sample.ts';
import { ServerState } from '../replayer/server-state.ts';
import type { Build } from './browser/build.ts';
import type { Budget } from './model/budget.ts';
import { writeRecording } from './model/files/index.ts';
import type { Model } from './model/gui.ts';
import { asksForCriterion, DOSSIER, type Options, SHARD, type SuiteOptions } from './model/options.ts';
import type { RecordedTest, Suite } from './model/suite.ts';
import { digestOf } from './run/checkpoints.ts';
import { updateDossier } from './run/dossier.ts';
import { leftToExamine, passedOf } from './run/examining.ts';
import { Job } from './run/job.ts';
import { partPath, recordingBeside, writePart } from './run/parts.ts';
import { RecordingRun, type Run } from './run/recording-run.ts';
import { resultSoFar } from './run/result.ts';

type RecordOptions = Options & SuiteOptions & { model?: Model; suite?: Suite };

const DEFAULT_BUDGET = '5m';

/**
 * Shares of the time that is left: for the rip; for beginning tests, so that the last can be judged; and after a
 * check, for making its recording fit to replay.
 */
const SHARES = { rip: 0.35, check: 0.85, record: 0.95, polish: 0.5 };

/** Rips, generates, records, replays and compares. With one target it looks for crashes only. */
export async function check(
  golden: string,
  candidate: string | undefined,
  options: Omit<RecordOptions, 'model'> = {},
): Promise<Run> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET });
  const { workers, noise, budget } = job;
  const goldenBuild = await job.open(golden);
  const candidateBuild = candidate === undefined ? goldenBuild : await job.open(candidate);
  const { criterion, strength, length } = options;
  await job.resume(
    'check',
    [await job.versionOf(goldenBuild, { learn: true }), candidate === undefined, criterion, strength, length],
    goldenBuild,
  );

  const subjects = { workers, golden: goldenBuild, candidate: candidateBuild };
  const examiner = job.examinerOf(subjects);
  const examine = async (batch: readonly RecordedTest[]): Promise<void> => {
    // With two builds, confirming a difference teaches the noise. With one, a later replay needs it learned now.
    if (candidate === undefined) await sampleNoise(batch, workers, goldenBuild, noise);
    else for (const test of batch) noise.learnClock(test);
    await examiner.examine(batch);
  };

  const opening = new Opening(budget.share(SHARES.check));
  const explorer = await job.rip(goldenBuild, budget.share(SHARES.rip), undefined, async (ripping) => {
    if (asksForCriterion(options) || options.suite) return;
    await examine(await opening.record(ripping));
    job.report('rip', ripping.ground.catalog.events.size, ripping.waiting, examiner.verdict().findings);
  });
  const run = new RecordingRun(job, explorer, budget.share(SHARES.check), options);
  run.campaign.enter(opening.tests);
  const { tests } = run.campaign;
  const { here: version } = await job.versionOf(candidateBuild, { impatient: true });
  const underTest = { build: candidateBuild, version };
  await examiner.examine(await leftToExamine(job, examiner, tests, underTest));
  for await (const batch of run.batches) {
    await examine(batch);
    await job.checkpoints?.save(() => ({
      ...run.checkpoint(),
      passed: passedOf(job, examiner, tests, underTest),
      result: resultSoFar(job.effort, { ...run.outcome(examiner.verdict(), examiner.judged), complete: false }),
    }));
    job.report('check', examiner.examined.size, run.campaign.queue.length, examiner.verdict().findings);
    await updateDossier(options[DOSSIER], examiner, subjects, noise);
  }
  await updateDossier(options[DOSSIER], examiner, subjects, noise);
  if (options[DOSSIER]) options[DOSSIER].judged = examiner.judged;
  const verdict = examiner.verdict();
  const polishing = budget.share(SHARES.polish);
  await sampleNoise(await new Hiccups(workers, goldenBuild, polishing).mend(tests), workers, goldenBuild, noise);
  await retakeLateTests(tests, workers, goldenBuild);
  await sampleChance(tests, workers, goldenBuild, noise, polishing);
  return await run.finish(verdict, examiner.judged);
}

/** Records a suite on the golden build. It rips and generates first what it is not given. */
export async function record(golden: string, options: RecordOptions = {}): Promise<Run> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET });
  const build = await job.open(golden);
  const { criterion, strength, length, model, suite } = options;
  const version = await job.versionOf(build, { learn: true });
  await job.resume('record', [version, criterion, strength, length, model, suite], build);
  const run = await recordOn(job, build, job.budget, options);
  const sharding = options[SHARD];
  if (sharding) {
    const likeness = job.likeness(digestOf([model, suite]), version.anywhere);
    const { result, recording, turns } = run;
    const part = { shard: sharding, likeness, builds: { candidate: build.target }, turns, result };
    await writeRecording(recordingBeside(partPath(sharding.folder, 'record', sharding)), recording);
    await writePart(sharding.folder, { command: 'record', ...part });
  }
  const { turns: _turns, ...whole } = run;
  return whole;
}

/** The default plan ends once it has `enoughTests`. */
export async function recordOn(
  job: Job,
  build: Build,
  budget: Budget,
  options: RecordOptions,
  enoughTests = Number.POSITIVE_INFINITY,
): Promise<Run & { turns: number[] }> {
  const { workers, noise } = job;
  const explorer = await job.rip(build, budget.share(SHARES.rip), options.model);
  const run = new RecordingRun(job, explorer, budget.share(SHARES.record), options);
  const { tests } = run.campaign;
  const serverState = new ServerState(workers, build, noise);
  const hiccups = new Hiccups(workers, build, budget);
  for await (const batch of run.batches) {
    await hiccups.mend(batch);
    await sampleNoise(batch, workers, build, noise, serverState);
    await job.checkpoints?.save(() => run.checkpoint());
    job.report('record', tests.length, run.campaign.queue.length);
    if (run.isOwnPlan && tests.length >= enoughTests) break;
  }
  await retakeLateTests(tests, workers, build);
  const verdict = { findings: [], flaky: [], unconfirmed: [], alreadyThere: [], masks: [...noise.masks] };
  return { ...(await run.finish(verdict, tests)), turns: [...tests.keys()].map(run.turnOf) };
}
