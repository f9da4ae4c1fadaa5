import { retakeLateTests } from '../../replayer/record/late-changes.ts';
import { sampleChance, sampleNoise } from '../../replayer/record/sample.ts';
import { ServerState } from '../../replayer/record/server-state.ts';
import { TransientErrors } from '../../replayer/record/transient-errors.ts';
import type { Build } from '../browser/targets/build.ts';
import type { AimOptions, Options, ReportOptions, SuiteOptions } from '../config/options.ts';
import type { CodeMap } from '../model/change.ts';
import { GuiripError } from '../model/errors.ts';
import type { RecordedTest, Suite } from '../model/suite.ts';
import type { Builds } from '../report/command-lines.ts';
import { Aiming } from './change/aiming.ts';
import { ChangeTracker } from './change/change-tracker.ts';
import { saveCodeMap, storedCodeMap } from './folder/code-map.ts';
import { saveModel, saveRecording } from './folder/stored.ts';
import { refreshSuite, userRowsIn } from './folder/stored-suite.ts';
import { type Call, runCall } from './run/call.ts';
import { Comparison } from './run/comparison.ts';
import type { FinishedRun } from './run/events.ts';
import { Job } from './run/job.ts';
import { RecordingRun, type Run } from './run/recording-run.ts';
import { explorerOf } from './run/ripping.ts';
import { runRounds, type TestSource } from './run/round.ts';
import { isSearch } from './run/run-plan.ts';
import { DEFAULT_BUDGET, SHARES } from './run/shares.ts';

export interface CheckOptions extends Options, SuiteOptions, ReportOptions, AimOptions {
  suite?: Suite;
  /** Ends the run once all changes have run and their events have been combined. */
  stopEarly?: boolean;
}

type Checked = Pick<FinishedRun, 'judged' | 'evidence' | 'candidateRun'> & { run: Run; codeMap?: CodeMap };

/** Rips, generates, records, replays and compares. With one target it looks for crashes only. */
export function check(golden: string, candidate: string | undefined, options: CheckOptions = {}): Promise<Run> {
  return runCall('check', options, async (call) => {
    const { run, codeMap, ...compared } = await checkBuilds(golden, candidate, options, call);
    if (call.out) {
      await saveModel(call.out, run.model);
      await refreshSuite(call.out, run.suite);
      await saveRecording(call.out, run.recording);
      if (codeMap) await saveCodeMap(call.out, codeMap);
    }
    const builds: Builds = candidate === undefined ? { candidate: golden, alone: true } : { candidate, golden };
    await call.events.reach('finished', { ...run, ...compared, builds, recorded: golden });
    return run;
  });
}

async function checkBuilds(
  goldenTarget: string,
  candidateTarget: string | undefined,
  options: CheckOptions,
  call: Call,
): Promise<Checked> {
  const isAimed = candidateTarget !== undefined && options.aim !== false;
  checkAimOptions(options, isAimed);
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET }, call);
  job.readSources(options);
  const golden = await job.open(goldenTarget);
  const candidate = candidateTarget === undefined ? golden : await job.open(candidateTarget);
  await using changes = isAimed ? new ChangeTracker(job, { golden, candidate }, isSearch(options)) : undefined;
  const { criterion, strength, length, stopEarly } = options;
  const [version, { here }] = await job.versions.ofBoth(golden, candidate);
  const written = call.out && !options.suite ? await userRowsIn(call.out) : [];
  await job.resume('check', [version, candidate === golden, criterion, strength, length, written], golden);
  const comparison = new Comparison(job, { runner: job.workers, golden, candidate }, options, { changes });
  const [explorer] = await Promise.all([explorerOf(job, golden, undefined, changes?.runner), changes?.begin()]);

  const aiming = changes && new Aiming(changes, explorer, await storedCodeMap(call.out, options));
  await aiming?.begin();
  const learnNoise = noiseLearner(job, golden, candidate);
  const policy = { budget: job.budget.share(SHARES.check), learnNoise, written, aiming, stopEarly };
  const recording = new RecordingRun(job, explorer, options, policy);
  await comparison.examine(await comparison.resume(recording.tests, here));
  await runRounds(job, 'check', recording, comparison);
  await comparison.collectEvidence();

  const verdict = comparison.verdict();
  await makeReplayable(job, golden, recording.tests);
  const { judged, evidence, candidateRun } = comparison;
  return { run: await recording.finish(verdict, judged), judged, evidence, candidateRun, codeMap: aiming?.codeMap() };
}

function checkAimOptions(options: CheckOptions, isAimed: boolean): void {
  const { stopEarly, minChangeCoverage } = options;
  if (stopEarly && !isSearch(options))
    throw new GuiripError('bad-option', 'A suite or a criterion is run to its end. Leave that out, or --stop-early.');
  if (!isAimed && (stopEarly || minChangeCoverage !== undefined))
    throw new GuiripError(
      'bad-option',
      `${stopEarly ? '--stop-early' : '--min-change-coverage'} needs the builds' code to be compared. Give two builds, and leave out --no-aim.`,
    );
}

/** With two builds, confirming a difference teaches the noise. With one, a later replay needs it learned now. */
function noiseLearner({ workers, noise }: Job, golden: Build, candidate: Build): TestSource['learnNoise'] {
  const serverState = new ServerState(workers, golden, noise);
  return async (batch): Promise<void> => {
    if (candidate === golden) await sampleNoise(batch, workers, golden, noise);
    else
      for (const test of batch) {
        await serverState.checkStart(test);
        noise.learnClock(test);
      }
  };
}

/** A later replay has no live golden build to tell noise from a change, so the recording must hold the masks. */
async function makeReplayable(
  { workers, noise, budget, store }: Job,
  golden: Build,
  tests: RecordedTest[],
): Promise<void> {
  const share = budget.share(SHARES.noise);
  await sampleNoise(await new TransientErrors(workers, golden, share).retake(tests), workers, golden, noise);
  await retakeLateTests(tests, workers, golden, store);
  await sampleChance(tests, workers, golden, noise, share);
  for (const test of tests) noise.learnAges(test);
}
