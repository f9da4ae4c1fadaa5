import type { Command } from 'commander';
import type { FoundShard, Sharded } from '../../api/run/shard-results.ts';
import type { Options } from '../../config/options.ts';
import { newArtifacts } from '../../model/artifacts.ts';
import { GuiripError } from '../../model/errors.ts';
import { subfolderIn } from '../../store/paths.ts';
import { commandWith, type Flags, optionsFrom } from '../flags.ts';
import { lastBuilds } from '../last-run.ts';
import { claimFolder, unlessDamaged } from '../out-folder.ts';
import { keepRecording, readIfThere } from '../stored.ts';
import { withUnreplayed } from '../unreplayed.ts';

type ShardResults<C extends Sharded> = [FoundShard<C>, ...FoundShard<C>[]];

export function mergeCommand(): Command {
  return commandWith('merge', ['out', 'config', 'minCoverage', 'minScore', 'json'])
    .description('join the shards of a record, replay or mutate into what one run would have given')
    .argument('[shards...]', 'their files, or folders that hold them (default: "shards" in --out)')
    .action(run);
}

async function run(sources: string[], flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const { readParts } = await import('../../api/run/shard-results.ts');
  const parts = await readParts(sources.length > 0 ? sources : [subfolderIn(flags.out, 'shards')]);
  const { command } = parts[0];
  refuseIdleMinimum(command, flags);
  if (command === 'record') return joinRecordings(parts as ShardResults<'record'>, flags, options);
  if (command === 'replay') return joinReplays(parts as ShardResults<'replay'>, flags, options);
  const { mergeMutations } = await import('../../api/merge.ts');
  const { publishMutation } = await import('../publish-mutation.ts');
  return publishMutation(
    mergeMutations(parts as ShardResults<'mutate'>),
    await claimFolder(subfolderIn(flags.out, 'mutation')),
    flags,
  );
}

/** A minimum that nothing is held to would pass every run. */
function refuseIdleMinimum(command: Sharded, { minCoverage, minScore }: Flags): void {
  const [idle, fitting] = command === 'mutate' ? [minCoverage, '--min-score'] : [minScore, '--min-coverage'];
  if (idle !== undefined)
    throw new GuiripError('bad-option', `These are shards of "guirip ${command}". Give their minimum with ${fitting}.`);
}

async function joinRecordings(parts: ShardResults<'record'>, flags: Flags, options: Options): Promise<void> {
  const paths = await claimFolder(flags.out);
  const { readModel, readSuite } = await import('../../store/index.ts');
  const { digestOf } = await import('../../api/run/checkpoints.ts');
  const { configOf } = await import('../../api/run/settings.ts');
  const { mergeRecordings } = await import('../../api/merge.ts');
  const { publishRun } = await import('../publish.ts');
  const { printRecorded } = await import('../verdict.ts');
  const stored = { model: await readModel(paths.model), suite: await readSuite(paths.suite) };
  await requireTests(parts[0], paths.suite, digestOf([stored.model, stored.suite]));
  const { result, model, recording: merged } = await mergeRecordings(parts, stored, configOf(options));
  const recording = await keepRecording(paths.recording, merged, options);
  const { builds } = parts[0];
  const artifacts = { ...newArtifacts(), judged: recording.tests };
  await publishRun(
    { result, artifacts, builds, recorded: builds.candidate, recording, model, isRecording: true },
    flags,
    options,
  );
  printRecorded(result, paths.recording, flags);
}

async function joinReplays(parts: ShardResults<'replay'>, flags: Flags, options: Options): Promise<void> {
  const paths = await claimFolder(flags.out);
  const { readModel, readRecording } = await import('../../store/index.ts');
  const { digestOfTests } = await import('../../api/run/passed-tests.ts');
  const { stepsCutFrom, withoutExcluded } = await import('../../api/run/exclusion.ts');
  const { configOf } = await import('../../api/run/settings.ts');
  const { mergeReplays } = await import('../../api/merge.ts');
  const { publishRun } = await import('../publish.ts');
  const { printVerdict } = await import('../verdict.ts');
  const recording = await readRecording(paths.recording);
  const tests = withoutExcluded(recording, configOf(options));
  await requireTests(parts[0], paths.recording, digestOfTests(tests));
  const { result: merged, artifacts } = mergeReplays(parts, tests, stepsCutFrom(recording, tests));
  const { builds } = parts[0];
  const recorded = builds.golden ?? (await lastBuilds(flags.out).catch(unlessDamaged))?.recorded;
  const model = await readIfThere(paths.model, readModel);
  const result = withUnreplayed(merged, artifacts.judged, model);
  await publishRun({ result, artifacts, builds, recorded, recording, model }, flags, options);
  printVerdict(result, builds, flags);
}

/** The shards must be of the tests that are stored here. */
async function requireTests(part: FoundShard, path: string, tests: string): Promise<void> {
  const { requireAlike } = await import('../../api/run/shard-results.ts');
  requireAlike({ ...part, path, fingerprint: { ...part.fingerprint, tests } }, part);
}
