import { join } from 'node:path';
import { mapValues } from 'es-toolkit/object';
import type { Model } from '../model/gui.ts';
import type { SuiteKind } from '../model/matrix.ts';
import type { Study } from '../model/study.ts';
import { counted } from '../model/text.ts';
import { studyCsv } from '../report/data/csv.ts';
import { htmlStudy } from '../report/html/page.ts';
import { shownTarget } from '../safety/secrets.ts';
import { writeAtomically } from '../store/disk.ts';
import { readModel } from '../store/model.ts';
import { subfolderIn } from '../store/paths.ts';
import { ALL_KINDS, analyse, COVERS_ALONE } from '../study/index.ts';
import { regenerateText } from './folder/backups.ts';
import { claimFolder } from './folder/out-folder.ts';
import { readIfThere } from './folder/stored.ts';
import { type Call, runCall } from './run/call.ts';
import type { StudyProgress } from './run/checkpoints.ts';
import { Job } from './run/job.ts';
import { mutantRunnerFor, type SeedingOptions } from './run/seeding.ts';
import { StudyFaults } from './run/study-faults.ts';
import { StudyPool } from './run/study-pool.ts';

const DEFAULT_BUDGET = '30m';

/** Of the time that is left. The rest is for the experiments. */
const FAULTS_SHARE = 0.98;

/** Of the time for faults, at most. */
const COVERS_SHARE = 0.25;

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
    await job.versions.of(build, { learn: true }),
    options.scripts,
    options.seeded,
    options.model,
  ]);
  const runner = mutantRunnerFor(job, build, options);
  const recorded = new StudyPool(job, runner);
  const resumed = await resume(job, recorded);
  const events = resumed?.events ?? (await recorded.record(build, options));
  const { tests, unsteady } = recorded;
  const pool = new StudyFaults(job, runner, seeded, tests, ALL_KINDS);
  const covers = new StudyFaults(job, runner, seeded, tests, COVERS_ALONE);
  const progress = resumed ?? { events, kinds: tests.map(({ kind }) => kind), ...samplesOf(pool, covers) };
  if (unsteady > 0)
    progress.notes.push(`${counted(unsteady, 'test')} did not repeat on the instrumented app, and had to be left out.`);
  const recording = job.recordingOf(tests.map(({ test }) => test));
  const save = (): Promise<void> => job.events.reach('checkpoint', () => ({ study: progress, recording }));
  await save();

  const { samples } = progress;
  let done = Object.keys({ ...samples.pool.kills, ...samples.covers.kills }).length;
  const afterEach = (left: number): Promise<void> => {
    job.report('mutate', ++done, left);
    return save();
  };
  const forFaults = budget.share(FAULTS_SHARE);
  await covers.judge(samples.covers, forFaults.share(COVERS_SHARE), afterEach);
  await pool.judge(samples.pool, forFaults, afterEach);
  await workers.servers.leaveClean();

  const matrices = {
    matrix: pool.matrixOf(samples.pool, events),
    coverMatrix: covers.matrixOf(samples.covers, events),
  };
  const [judged, all] = [matrices.matrix.faults.length, pool.faultsOf(samples.pool).length];
  const sampled = judged < all ? [`The budget had time for a random ${judged} of ${counted(all, 'fault')}.`] : [];
  return { ...matrices, scaledDown: [...progress.notes, ...sampled], results: analyse(matrices, config.seed) };
}

function samplesOf(pool: StudyFaults, covers: StudyFaults): Pick<StudyProgress, 'samples' | 'notes'> {
  const [ofPool, ofCovers] = [pool.draw(), covers.draw()];
  return {
    samples: { pool: ofPool.sample, covers: ofCovers.sample },
    notes: [
      ...ofPool.notes,
      ...ofCovers.notes.map((note) => `For strength and position, with the covers alone: ${note}`),
    ],
  };
}

/** A study that was stopped has its tests, and measures them again. Its kills are numbered for those that stay. */
async function resume(job: Job, pool: StudyPool): Promise<StudyProgress | undefined> {
  const { study: earlier, recording } = job.earlier ?? {};
  if (!earlier || !recording) return undefined;
  job.noise.restore(recording.masks);
  for (const key of recording.background) job.workers.shared.background.add(key);
  job.report('measure', 0, recording.tests.length);
  const measured = await pool.add(
    recording.tests.map((test, index) => ({ test, kind: earlier.kinds[index] as SuiteKind })),
  );
  const oldIndexes = measured.flatMap((test, index) => (test ? index : []));
  const renumbered = (kills: Record<number, number>): Record<number, number> =>
    Object.fromEntries(oldIndexes.flatMap((old, index) => (old in kills ? [[index, kills[old] as number]] : [])));
  const samples = mapValues(earlier.samples, ({ ids, kills }) => ({ ids, kills: mapValues(kills, renumbered) }));
  return { ...earlier, kinds: pool.tests.map(({ kind }) => kind), samples };
}
