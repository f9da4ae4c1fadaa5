import type { Command } from 'commander';
import { KEEP_IN, SHARD } from '../../config/options.ts';
import { newArtifacts } from '../../model/artifacts.ts';
import { finishing } from '../finishing.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { keepRecording, readStored, requireStored, storePlan } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function recordCommand(): Command {
  return commandWith('record', [...BROWSER_FLAGS, ...SUITE_FLAGS, 'minCoverage', 'shard'])
    .description('record the suite on the golden build; rip and generate first where that is missing')
    .argument('<golden>', 'the build that is taken to be right')
    .action(run);
}

async function run(golden: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const paths = await claimFolder(flags.out);
  const { record } = await import('../../index.ts');
  const stored = await readStored(paths, flags);
  if (!stored.model || !stored.suite) requireStored(flags, 'a model and a suite', '"guirip rip" and "guirip generate"');
  const { publishRun } = await import('../publish.ts');
  const result = await finishing(flags.out, 'record', async () => {
    const run = await withProgress((onProgress) =>
      record(golden, { ...options, ...stored, onProgress, [KEEP_IN]: flags.out }),
    );
    // The stored files are left for `merge` to write.
    if (flags.shard) return run.result;
    await storePlan(paths, run, stored);
    const recording = await keepRecording(paths.recording, run.recording, options);
    const artifacts = { ...newArtifacts(), judged: recording.tests };
    await publishRun(
      { ...run, artifacts, builds: { candidate: golden }, recorded: golden, isRecording: true },
      flags,
      options,
    );
    return run.result;
  });
  const { partPath, recordingBeside } = await import('../../api/run/shard-results.ts');
  const { printRecorded } = await import('../verdict.ts');
  const shard = options[SHARD];
  printRecorded(result, shard ? recordingBeside(partPath(shard.folder, 'record', shard)) : paths.recording, flags);
}
