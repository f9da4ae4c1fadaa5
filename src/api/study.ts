import { join } from 'node:path';
import { mapValues } from 'es-toolkit/object';
import {
  type Codebase,
  coverageTotals,
  type Fault,
  FaultTrial,
  type Kills,
  MutantPool,
  matrixTestOf,
} from '../faults/index.ts';
import type { Model } from '../model/gui.ts';
import type { Matrix, MatrixFault, SuiteKind } from '../model/matrix.ts';
import { seededRandom } from '../model/random.ts';
import type { Study } from '../model/study.ts';
import { counted } from '../model/text.ts';
import { studyCsv } from '../report/data/csv.ts';
import { htmlStudy } from '../report/html/page.ts';
import { shownTarget } from '../safety/secrets.ts';
import { writeAtomically } from '../store/disk.ts';
import { readModel } from '../store/model.ts';
import { subfolderIn } from '../store/paths.ts';
import { analyse, sampleMutants } from '../study/index.ts';
import { regenerateText } from './folder/backups.ts';
import { claimFolder } from './folder/out-folder.ts';
import { readIfThere } from './folder/stored.ts';
import { type Call, runCall } from './run/call.ts';
import type { StudyProgress } from './run/checkpoints.ts';
import { Job } from './run/job.ts';
import { mutantRunnerFor, type SeedingOptions } from './run/seeding.ts';
import { type PoolTest, StudyPool } from './run/study-pool.ts';

const DEFAULT_BUDGET = '30m';

/** Of the time that is left. The rest is for the experiments. */
const FAULTS_SHARE = 0.98;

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
  const { codebase } = runner;
  const recorded = new StudyPool(job, runner);
  const resumed = await resume(job, recorded);
  const events = resumed?.events ?? (await recorded.record(build, options));
  const { tests, unsteady } = recorded;
  const pool = new MutantPool(tests);
  const kinds = tests.map(({ kind }) => kind);
  const progress = resumed ?? { events, kinds, kills: {}, ...sampleOf(codebase, pool, kinds, config.seed) };
  if (unsteady > 0)
    progress.notes.push(`${counted(unsteady, 'test')} did not repeat on the instrumented app, and had to be left out.`);
  const recording = job.recordingOf(tests.map(({ test }) => test));
  const save = (): Promise<void> => job.events.reach('checkpoint', () => ({ study: progress, recording }));
  await save();

  const mutants = new Map(codebase.mutants().map((mutant) => [mutant.id, mutant]));
  const faults: Fault[] = [...seeded, ...progress.sample.flatMap((id) => mutants.get(id) ?? [])];
  const isLeft = (fault: Fault): boolean => !Object.hasOwn(progress.kills, idOf(fault));
  const left = faults.filter(isLeft);
  let done = faults.length - left.length;
  const onJudged = async (fault: Fault, kills: Kills): Promise<void> => {
    progress.kills[idOf(fault)] = Object.fromEntries([...kills].map(([test, { taken }]) => [test, taken]));
    job.report('mutate', ++done, faults.length - done);
    await save();
  };
  await new FaultTrial(runner, pool, {
    isFull: true,
    atOnce: workers.count,
    budget: budget.share(FAULTS_SHARE),
    onJudged,
  }).judge(left);
  await workers.servers.leaveClean();

  const end = faults.findIndex(isLeft);
  const matrix = matrixOf(progress, tests, codebase, end < 0 ? faults : faults.slice(0, end));
  const sampled = end < 0 ? [] : [`The budget had time for a random ${end} of ${counted(faults.length, 'fault')}.`];
  return { matrix, scaledDown: [...progress.notes, ...sampled], results: analyse(matrix, config.seed) };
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
  return { ...earlier, kinds: pool.tests.map(({ kind }) => kind), kills: mapValues(earlier.kills, renumbered) };
}

function sampleOf(
  codebase: Codebase,
  pool: MutantPool,
  kinds: SuiteKind[],
  seed: number,
): Pick<StudyProgress, 'sample' | 'notes'> {
  const candidates = codebase.mutants().map((mutant) => ({
    id: mutant.id,
    owner: codebase.entryOf(mutant) ?? mutant.script,
    infecting: pool.witnessesOf(mutant).infecting,
  }));
  const { sample, note } = sampleMutants(candidates, kinds, seededRandom(seed));
  return { sample, notes: candidates.length > 0 ? [note] : [] };
}

function idOf(fault: Fault): string {
  return 'instances' in fault ? fault.target : fault.id;
}

function matrixOf(
  { events, kills }: StudyProgress,
  tests: readonly PoolTest[],
  codebase: Codebase,
  faults: Fault[],
): Matrix {
  const ids = new Set(faults.map(idOf));
  const killsOf = (test: number): [string, number][] =>
    [...ids].flatMap((id) => {
      const taken = kills[id]?.[test];
      return taken === undefined ? [] : [[id, taken]];
    });
  const described = (fault: Fault): MatrixFault =>
    'instances' in fault
      ? { id: fault.target, label: fault.target, build: true }
      : {
          id: fault.id,
          label: `${fault.place.file}:${fault.place.start.line} ${fault.operator}`,
          entry: codebase.entryOf(fault),
        };
  return {
    events,
    faults: faults.map(described),
    totals: coverageTotals(codebase.instrumented()),
    tests: tests.map((test, index) => matrixTestOf(test, test.kind, Object.fromEntries(killsOf(index)), ids)),
  };
}
