import { retakeLateTests } from '../../replayer/record/late-changes.ts';
import { Opening } from '../../replayer/record/opening.ts';
import { sampleChance, sampleNoise } from '../../replayer/record/sample.ts';
import { ServerState } from '../../replayer/record/server-state.ts';
import { TransientErrors } from '../../replayer/record/transient-errors.ts';
import type { Build } from '../browser/targets/build.ts';
import { ARTIFACTS, asksForCriterion, type Options, SHARD, type SuiteOptions } from '../config/options.ts';
import type { Budget } from '../model/budget.ts';
import type { Model } from '../model/gui.ts';
import type { RecordedTest, Suite } from '../model/suite.ts';
import { writeRecording } from '../store/index.ts';
import { updateArtifacts } from './run/artifacts.ts';
import { digestOf } from './run/checkpoints.ts';
import { Job } from './run/job.ts';
import { leftToExamine, passedOf } from './run/passed-tests.ts';
import { RecordingRun, type Run } from './run/recording-run.ts';
import { resultSoFar } from './run/result.ts';
import { partPath, recordingBeside, writePart } from './run/shard-results.ts';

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

  const subjects = { runner: workers, golden: goldenBuild, candidate: candidateBuild };
  const triage = job.triageOf(subjects);
  const examine = async (batch: readonly RecordedTest[]): Promise<void> => {
    // With two builds, confirming a difference teaches the noise. With one, a later replay needs it learned now.
    if (candidate === undefined) await sampleNoise(batch, workers, goldenBuild, noise);
    else for (const test of batch) noise.learnClock(test);
    await triage.examine(batch);
  };

  const opening = new Opening(budget.share(SHARES.check));
  const explorer = await job.rip(goldenBuild, budget.share(SHARES.rip), undefined, async (ripping) => {
    if (asksForCriterion(options) || options.suite) return;
    await examine(await opening.record(ripping));
    job.report('rip', ripping.ripContext.modelBuilder.events.size, ripping.waiting, triage.verdict().findings);
  });
  const run = new RecordingRun(job, explorer, budget.share(SHARES.check), options);
  run.suiteRecorder.enter(opening.tests);
  const { tests } = run.suiteRecorder;
  const { here: version } = await job.versionOf(candidateBuild, { impatient: true });
  const underTest = { build: candidateBuild, version };
  await triage.examine(await leftToExamine(job, triage, tests, underTest));
  for await (const batch of run.batches) {
    await examine(batch);
    await job.checkpoints?.save(() => ({
      ...run.checkpoint(),
      passed: passedOf(job, triage, tests, underTest),
      result: resultSoFar(job.effort, { ...run.outcome(triage.verdict(), triage.judged), complete: false }),
    }));
    job.report('check', triage.examined.size, run.suiteRecorder.queue.length, triage.verdict().findings);
    await updateArtifacts(options[ARTIFACTS], triage, subjects, noise);
  }
  await updateArtifacts(options[ARTIFACTS], triage, subjects, noise);
  if (options[ARTIFACTS]) options[ARTIFACTS].judged = triage.judged;
  const verdict = triage.verdict();
  const polishing = budget.share(SHARES.polish);
  await sampleNoise(
    await new TransientErrors(workers, goldenBuild, polishing).mend(tests),
    workers,
    goldenBuild,
    noise,
  );
  await retakeLateTests(tests, workers, goldenBuild);
  await sampleChance(tests, workers, goldenBuild, noise, polishing);
  return await run.finish(verdict, triage.judged);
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
    const fingerprint = job.fingerprint(digestOf([model, suite]), version.anywhere);
    const { result, recording, turns } = run;
    const part = { shard: sharding, fingerprint, builds: { candidate: build.target }, turns, result };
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
  const { tests } = run.suiteRecorder;
  const serverState = new ServerState(workers, build, noise);
  const transientErrors = new TransientErrors(workers, build, budget);
  for await (const batch of run.batches) {
    await transientErrors.mend(batch);
    await sampleNoise(batch, workers, build, noise, serverState);
    await job.checkpoints?.save(() => run.checkpoint());
    job.report('record', tests.length, run.suiteRecorder.queue.length);
    if (run.isOwnPlan && tests.length >= enoughTests) break;
  }
  await retakeLateTests(tests, workers, build);
  const verdict = { findings: [], flaky: [], unconfirmed: [], alreadyThere: [], masks: [...noise.masks] };
  return { ...(await run.finish(verdict, tests)), turns: [...tests.keys()].map(run.turnOf) };
}
