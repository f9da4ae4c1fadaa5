import { retakeLateTests } from '../../replayer/record/late-changes.ts';
import { sampleNoise } from '../../replayer/record/sample.ts';
import { ServerState } from '../../replayer/record/server-state.ts';
import { TransientErrors } from '../../replayer/record/transient-errors.ts';
import type { Build } from '../browser/targets/build.ts';
import type { AimOptions, ReportOptions } from '../config/options.ts';
import type { Budget } from '../model/budget.ts';
import { deviceOf } from '../model/device.ts';
import type { Model } from '../model/gui.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { isTimingTest } from '../model/timing.ts';
import { writeRecording } from '../store/index.ts';
import { shardPathsIn } from '../store/paths.ts';
import { CodeSurvey } from './change/code-survey.ts';
import { saveCodeMap, storedCodeMap } from './folder/code-map.ts';
import { earlierRecording, keepRecording, readPlan, requireStored, savePlan } from './folder/stored.ts';
import { type Call, runCall } from './run/call.ts';
import { digestOf } from './run/checkpoints.ts';
import { withoutExcluded } from './run/exclusion.ts';
import { fingerprintOf } from './run/fingerprint.ts';
import { Job } from './run/job.ts';
import { type RecordingPolicy, RecordingRun, type Run } from './run/recording-run.ts';
import { explorerOf } from './run/ripping.ts';
import { runRounds } from './run/round.ts';
import type { RecordingRequest } from './run/run-plan.ts';
import { writeShard } from './run/shard-results.ts';
import { DEFAULT_BUDGET, SHARES } from './run/shares.ts';

export interface RecordOptions
  extends RecordingRequest,
    AimOptions,
    Omit<ReportOptions, 'evidence' | 'minChangeCoverage'> {
  model?: Model;
}

/** Records a suite on the golden build. It rips and generates first what it is not given and `out` does not hold. */
export function record(golden: string, options: RecordOptions = {}): Promise<Run> {
  return runCall('record', options, async (call) => {
    const { out, events } = call;
    const plan = await readPlan(out, options);
    if (!plan.model || !plan.suite) requireStored(options, 'a model and a suite', '"guirip rip" and "guirip generate"');
    const earlier = out && !options.shard ? await earlierRecording(out) : undefined;
    const isRepeat = plan.suite && !options.suite;
    const run = await recordBuild(golden, { ...options, ...plan }, call, isRepeat ? earlier : undefined);
    // A shard leaves the stored files for `merge` to write.
    if (!out || options.shard) return run;
    await savePlan(out, run, plan);
    const { tests: judged } = await keepRecording(out, run.recording, earlier, options);
    await events.reach('finished', {
      ...run,
      judged,
      builds: { candidate: golden },
      recorded: golden,
      isRecording: true,
    });
    return run;
  });
}

/** A suite has no rows for other devices or for timing, so those tests come from the earlier recording. */
function testsWithoutRows(earlier: Recording, { config, devices }: Job): RecordedTest[] {
  const tests = earlier.tests.filter(({ steps }) =>
    deviceOf(steps) ? devices?.length !== 0 : config.timing && isTimingTest(steps),
  );
  return tests.length > 0 ? withoutExcluded({ ...earlier, tests }, config) : [];
}

async function recordBuild(golden: string, options: RecordOptions, call: Call, earlier?: Recording): Promise<Run> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET }, call);
  job.readSources(options);
  const build = await job.open(golden);
  const { criterion, strength, length, model, suite, shard } = options;
  const survey = call.out && !shard && options.aim !== false ? new CodeSurvey(job, build) : undefined;
  const version = await job.versions.of(build, { learn: true });
  await job.resume('record', [version, criterion, strength, length, model, suite], build);
  const again = earlier && testsWithoutRows(earlier, job);
  const { turns, ...run } = await recordOn(job, build, job.budget, options, { again });
  const codeMap = await survey?.mapOf(
    run.recording.tests,
    run.model,
    await storedCodeMap(call.out, options),
    job.budget,
  );
  if (codeMap && call.out) await saveCodeMap(call.out, codeMap);
  await job.workers.servers.leaveClean();
  if (shard && call.out) {
    const fingerprint = fingerprintOf(job, digestOf([model, suite]), version.anywhere);
    const builds = { candidate: build.target };
    await writeRecording(shardPathsIn(call.out.path, 'record', shard).recording, run.recording);
    await writeShard(call.out.path, { command: 'record', shard, fingerprint, builds, turns, result: run.result });
  }
  return run;
}

export async function recordOn(
  job: Job,
  build: Build,
  budget: Budget,
  options: RecordOptions,
  policy: Pick<RecordingPolicy, 'enoughTests' | 'again'> = {},
): Promise<Run & { turns: number[] }> {
  const { workers, noise } = job;
  const explorer = await explorerOf(job, build, options.model);
  const serverState = new ServerState(workers, build, noise);
  const transientErrors = new TransientErrors(workers, build, budget);
  const learnNoise = async (batch: readonly RecordedTest[]): Promise<void> => {
    await transientErrors.retake(batch);
    await sampleNoise(batch, workers, build, noise, serverState);
  };
  const run = new RecordingRun(job, explorer, options, {
    budget: budget.share(SHARES.record),
    learnNoise,
    ...policy,
  });
  await runRounds(job, 'record', run);
  await retakeLateTests(run.tests, workers, build, job.store);
  const verdict = { findings: [], flaky: [], unconfirmed: [], alreadyThere: [], masks: [...noise.masks] };
  return { ...(await run.finish(verdict, run.tests)), turns: [...run.tests.keys()].map((begun) => run.turnOf(begun)) };
}
