import type { Options, ReportOptions } from '../config/options.ts';
import type { Result } from '../model/finding.ts';
import type { Mutation } from '../model/mutation.ts';
import { costOf, shareOf } from '../model/shard.ts';
import type { Builds } from '../report/command-lines.ts';
import { readModel, readRecording, readSuite } from '../store/index.ts';
import { DEFAULT_OUT, subfolderIn } from '../store/paths.ts';
import { recordedBuild } from './folder/last-run.ts';
import { type MutationFiles, writeMutationFiles } from './folder/mutation-files.ts';
import { claimFolder, type OutFolder } from './folder/out-folder.ts';
import { writeRunReports } from './folder/reports.ts';
import { earlierRecording, keepRecording, readIfThere } from './folder/stored.ts';
import { digestOf } from './run/checkpoints.ts';
import { type FinishedRun, RunEvents } from './run/events.ts';
import { stepsCutFrom, withoutExcluded } from './run/exclusion.ts';
import { mergeMutations, mergeRecordings, mergeReplays } from './run/merging.ts';
import { configOf } from './run/settings.ts';
import { digestOfSteps, digestOfTests, requireAlike, type Sharded, type Shards } from './run/shard-results.ts';
import { withUnreplayed } from './run/unreplayed.ts';

export interface MergeOptions extends Options, Omit<ReportOptions, 'evidence'> {}

export type Merged =
  | { command: 'record' | 'replay'; result: Result; builds: Builds }
  | { command: 'mutate'; mutation: Mutation; files: MutationFiles };

/** Joins shards into what one run would have given and written. `out` must hold the files that they started from. */
export async function merge(shards: Shards, options: MergeOptions = {}): Promise<Merged> {
  options.signal?.throwIfAborted();
  const { out: folder = DEFAULT_OUT } = options;
  const events = new RunEvents(options);
  if (areOf('mutate', shards)) {
    const mutation = mergeMutations(shards);
    using own = await claimFolder(subfolderIn(folder, 'mutation'), events);
    return { command: 'mutate', mutation, files: await writeMutationFiles(own, mutation) };
  }
  using out = await claimFolder(folder, events);
  const run = areOf('record', shards)
    ? await joinRecordings(shards, out, options)
    : await joinReplays(shards as Shards<'replay'>, out, options);
  await writeRunReports(out, run, options);
  return { command: run.isRecording ? 'record' : 'replay', result: run.result, builds: run.builds };
}

function areOf<C extends Sharded>(command: C, shards: Shards): shards is Shards & Shards<C> {
  return shards[0].command === command;
}

async function joinRecordings(shards: Shards<'record'>, out: OutFolder, options: Options): Promise<FinishedRun> {
  const stored = { model: await readModel(out.paths.model), suite: await readSuite(out.paths.suite) };
  requireTests(shards, out.paths.suite, digestOf([stored.model, stored.suite]));
  const { result, model, recording: merged } = await mergeRecordings(shards, stored, configOf(options));
  options.signal?.throwIfAborted();
  const recording = await keepRecording(out, merged, await earlierRecording(out), options);
  const { builds } = shards[0];
  return { result, judged: recording.tests, builds, recorded: builds.candidate, recording, model, isRecording: true };
}

async function joinReplays(shards: Shards<'replay'>, out: OutFolder, options: Options): Promise<FinishedRun> {
  const recording = await readRecording(out.paths.recording);
  const tests = withoutExcluded(recording, configOf(options));
  requireTests(shards, out.paths.recording, digestOfSteps(tests));
  const costs = tests.map(costOf);
  for (const one of shards) {
    const own = shareOf(costs, one.shard).flatMap((position) => tests[position] ?? []);
    const fingerprint = { ...one.fingerprint, tests: one.ownTests };
    requireTests([{ ...one, fingerprint }], out.paths.recording, digestOfTests(own));
  }
  const { builds } = shards[0];
  const recorded = builds.golden ?? (await recordedBuild(out.path));
  const model = await readIfThere(out, 'model', readModel);
  const run = mergeReplays(shards, { ...recording, tests }, stepsCutFrom(recording, tests), model);
  options.signal?.throwIfAborted();
  return { ...run, result: withUnreplayed(run.result, run.judged, model), builds, recorded, recording, model };
}

/** The shards must be of the tests that are stored at the path. */
function requireTests([first]: Shards, path: string, tests: string): void {
  requireAlike({ ...first, path, fingerprint: { ...first.fingerprint, tests } }, first);
}
