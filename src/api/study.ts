import { join } from 'node:path';
import { eventRows, smokeRows } from '../../replayer/plan/event-rows.ts';
import { fixedRows } from '../../replayer/plan/strategy.ts';
import { sampleNoise } from '../../replayer/record/sample.ts';
import { SuiteRecorder } from '../../replayer/record/suite-recorder.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import {
  coverageTotals,
  type Fault,
  FaultTrial,
  type Kills,
  type MutantPool,
  type MutantRunner,
  matrixTestOf,
} from '../faults/index.ts';
import type { Budget } from '../model/budget.ts';
import { groupBy } from '../model/collections.ts';
import { GuiripError } from '../model/errors.ts';
import type { Model } from '../model/gui.ts';
import type { Matrix, PoolPlan } from '../model/matrix.ts';
import { seededRandom, shuffled } from '../model/random.ts';
import { LOAD_STEPS } from '../model/shard.ts';
import type { Study } from '../model/study.ts';
import type { RecordedTest, Row } from '../model/suite.ts';
import { studyCsv } from '../report/data/csv.ts';
import { htmlStudy } from '../report/html/page.ts';
import { shownTarget } from '../safety/secrets.ts';
import { writeAtomically } from '../store/disk.ts';
import { readModel } from '../store/model.ts';
import { subfolderIn } from '../store/paths.ts';
import { analyse, planPool, splitBudget } from '../study/index.ts';
import { regenerateText } from './folder/backups.ts';
import { claimFolder } from './folder/out-folder.ts';
import { readIfThere } from './folder/stored.ts';
import type { Call } from './run/call.ts';
import { runCall } from './run/call.ts';
import type { Checkpoint } from './run/checkpoints.ts';
import { Job } from './run/job.ts';
import { measuredPool, mutantRunnerFor, type SeedingOptions } from './run/seeding.ts';

const DEFAULT_BUDGET = '30m';

/** Shares of the time that is left. */
const SHARES = { rip: 0.15, faults: 0.99 };

type StudyProgress = NonNullable<Checkpoint['study']>;

export interface StudyOptions extends SeedingOptions {
  model?: Model;
}

/** Runs a pool of tests into a kill matrix once, and the papers' experiments on that. */
export function study(target: string, options: StudyOptions = {}): Promise<Study> {
  return runCall('study', options, async (call) => {
    const { out, events } = call;
    if (!out) return runStudy(target, options, call);
    using own = await claimFolder(subfolderIn(out.path, 'study'), events);
    const model = options.model ?? (await readIfThere(out, 'model', readModel));
    const done = await runStudy(target, { ...options, model }, call);
    for (const result of done.results) await regenerateText(own, join(own.path, `${result.id}.csv`), studyCsv(result));
    await writeAtomically(own.paths.report, await htmlStudy(done, shownTarget(target)));
    return done;
  });
}

async function runStudy(target: string, options: StudyOptions, call: Call): Promise<Study> {
  await using job = await Job.start({ ...options, budget: options.budget ?? DEFAULT_BUDGET }, call);
  const { workers, budget, config } = job;
  const build = await job.open(target);
  const seeded = [];
  for (const other of options.seeded ?? []) seeded.push(await job.open(other));
  await job.resume('study', [
    await job.versionOf(build, { learn: true }),
    options.scripts,
    options.seeded,
    options.model,
  ]);
  const runner = mutantRunnerFor(job, build, options);

  const { progress, tests } = await recordedPool(
    job,
    runner,
    () => job.rip(build, budget.share(SHARES.rip), options.model),
    options,
  );
  const recording = job.recordingOf(tests);
  const save = (): Promise<void> => job.events.reach('checkpoint', () => ({ study: progress, recording }));
  await save();
  const pool = await measuredPool(job, runner, tests, options);

  const faults: Fault[] = [...seeded, ...shuffled(runner.codebase.mutants(), seededRandom(config.seed))];
  const left = faults.filter((fault) => !(idOf(fault) in progress.kills));
  let done = faults.length - left.length;
  const onJudged = async (fault: Fault, kills: Kills): Promise<void> => {
    progress.kills[idOf(fault)] = Object.fromEntries([...kills].map(([test, { taken }]) => [test, taken]));
    job.report('mutate', ++done, faults.length - done);
    await save();
  };
  await new FaultTrial(runner, pool, {
    isFull: true,
    atOnce: workers.count,
    budget: budget.share(SHARES.faults),
    onJudged,
  }).judge(left);
  await workers.servers.leaveClean();

  const end = faults.findIndex((fault) => !(idOf(fault) in progress.kills));
  const matrix = matrixOf(progress, pool, runner, end < 0 ? faults : faults.slice(0, end));
  const sampled = end < 0 ? [] : [`A seeded sample of ${end} of the ${faults.length} faults was run.`];
  return { matrix, scaledDown: [...progress.plan.scaledDown, ...sampled], results: analyse(matrix, config.seed) };
}

/** Plans the pool to fit the budget, and records it. A study that was stopped has its pool already. */
async function recordedPool(
  job: Job,
  runner: MutantRunner,
  rip: () => Promise<Explorer>,
  options: SeedingOptions,
): Promise<{ progress: StudyProgress; tests: RecordedTest[] }> {
  const { study: earlier, recording } = job.earlier ?? {};
  if (earlier && recording) {
    job.noise.restore(recording.masks);
    for (const key of recording.background) job.workers.shared.background.add(key);
    return { progress: earlier, tests: recording.tests };
  }
  const explorer = await rip();
  const record = async (rows: Row[], budget: Budget): Promise<RecordedTest[]> => {
    const suiteRecorder = new SuiteRecorder(explorer, budget);
    for await (const batch of suiteRecorder.record([fixedRows('pool', rows)])) {
      await sampleNoise(batch, job.workers, explorer.ripContext.build, job.noise);
      job.report('record', suiteRecorder.tests.length, suiteRecorder.queue.length);
    }
    return suiteRecorder.tests;
  };

  // A trial run of each event shows how fast the app is, and how many mutants it has.
  const model = explorer.model();
  const events = combinableEvents(model).map(({ id }) => id);
  const trials = await record(eventRows(combinableEvents(model), 0), job.budget.share(SHARES.rip));
  await measuredPool(job, runner, trials, options);
  const begun = performance.now();
  await Promise.all(trials.map((test) => runner.tryMutant(test, undefined)));
  const cost = trials.reduce((sum, { ran }) => sum + ran.length + LOAD_STEPS, 0);
  const steps = (cost / (performance.now() - begun)) * job.budget.leftMs;
  const { poolSteps } = splitBudget({
    steps,
    mutants: runner.codebase.mutants().length,
    builds: options.seeded?.length,
  });
  const plan: PoolPlan = planPool({
    events,
    groups: model.groups,
    smoke: smokeRows(model),
    steps: poolSteps,
    seed: job.config.seed,
  });

  // A part of the pool is of no use, so it may take all the time: the machine may be slower now than in the trial.
  const tests = await record(
    plan.tests.map(({ row }) => row),
    job.budget,
  );
  if (tests.length < plan.tests.length || tests.some(({ row }, index) => row.length !== plan.tests[index]?.row.length))
    throw new GuiripError(
      'not-enough-tested',
      'The budget ran out before the pool was recorded. Give a larger --budget.',
    );
  return { progress: { plan, events, kills: {} }, tests };
}

function idOf(fault: Fault): string {
  return 'instances' in fault ? fault.target : fault.id;
}

function matrixOf(
  { plan, events, kills }: StudyProgress,
  pool: MutantPool,
  { codebase }: MutantRunner,
  faults: Fault[],
): Matrix {
  const cells = faults.flatMap((fault) =>
    Object.entries(kills[idOf(fault)] ?? {}).map(([test, taken]) => ({ test, kill: [idOf(fault), taken] })),
  );
  const byTest = groupBy(cells, ({ test }) => Number(test));
  return {
    events,
    faults: faults.map((fault) =>
      'instances' in fault
        ? { id: fault.target, label: fault.target, build: true }
        : { id: fault.id, label: `${fault.place.file}:${fault.place.start.line} ${fault.operator}` },
    ),
    totals: coverageTotals(codebase.instrumented()),
    tests: pool.tests.map((measured, index) =>
      matrixTestOf(
        measured,
        plan.tests[index]?.tags ?? [],
        Object.fromEntries(byTest.get(index)?.map(({ kill }) => kill) ?? []),
      ),
    ),
  };
}
