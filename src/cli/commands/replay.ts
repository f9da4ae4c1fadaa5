import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { ARTIFACTS, KEEP_IN } from '../../config/options.ts';
import { newArtifacts } from '../../model/artifacts.ts';
import type { Finding, Result } from '../../model/finding.ts';
import { pathsIn } from '../../store/paths.ts';
import { finishing } from '../finishing.ts';
import { commandWith, type Flags, optionsFrom, REPLAY_FLAGS } from '../flags.ts';
import { findingIn, lastBuilds } from '../last-run.ts';
import { claimFolder, unlessDamaged } from '../out-folder.ts';
import { withUnreplayed } from '../unreplayed.ts';
import { withProgress } from '../with-progress.ts';

export function replayCommand(): Command {
  return commandWith('replay', [...REPLAY_FLAGS, 'minCoverage', 'shard'])
    .description('replay the recording on a build and report what differs')
    .argument('<candidate>', 'the build to test')
    .option('--golden <target>', 'a live golden build, to confirm and shorten findings with')
    .addOption(
      new Option(
        '--finding <id>',
        'replay only this finding of the last check or replay; add --headed to watch it',
      ).conflicts('shard'),
    )
    .action(run);
}

async function run(candidate: string, flags: Flags & { golden?: string; finding?: string }): Promise<void> {
  const { golden, finding: id, out } = flags;
  const options = await optionsFrom(flags);
  const { readModel, readRecording } = await import('../../store/index.ts');
  const paths = pathsIn(out);
  const recording = await readRecording(paths.recording);
  const finding = id === undefined ? undefined : await lastFinding(id, out);
  const { replay } = await import('../../index.ts');
  const { printVerdict } = await import('../verdict.ts');
  const replayWith = (more: Parameters<typeof replay>[2]): Promise<Result> =>
    withProgress((onProgress) => replay(candidate, recording, { ...options, golden, onProgress, ...more }));
  const replayAll = async (): Promise<Result> => {
    const recorded = golden ?? (await lastBuilds(out).catch(unlessDamaged))?.recorded;
    const model = existsSync(paths.model) ? await readModel(paths.model) : undefined;
    const artifacts = newArtifacts();
    const replayed = await replayWith({ [KEEP_IN]: out, [ARTIFACTS]: artifacts });
    const result = withUnreplayed(replayed, artifacts.judged, model);
    const { publishRun } = await import('../publish.ts');
    await publishRun({ result, artifacts, builds: { candidate, golden }, recorded, recording, model }, flags, options);
    return result;
  };
  // One finding writes nothing: the others must still be there to replay.
  if (!finding) await claimFolder(out);
  const result = await (finding ? replayWith({ finding }) : finishing(out, 'replay', replayAll));
  printVerdict(result, { candidate, golden }, flags, finding?.id);
}

async function lastFinding(id: string, out: string): Promise<Finding> {
  const { readResult } = await import('../../store/index.ts');
  const { findings, flaky, unconfirmed } = await readResult(pathsIn(out).result);
  return findingIn([...findings, ...flaky, ...unconfirmed], id, out);
}
