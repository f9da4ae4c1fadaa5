import type { Command } from 'commander';
import { subfolderIn } from '../../store/paths.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SEEDING_FLAGS, SUITE_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { readIfThere, readStored, requireStored, saveRecording, storePlan, wantsNewSuite } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function mutateCommand(): Command {
  return commandWith('mutate', [...BROWSER_FLAGS, ...SUITE_FLAGS, ...SEEDING_FLAGS, 'minScore', 'shard'])
    .description("seed faults in the app's scripts, and score the recorded suite or a generated one by those it kills")
    .argument('<target>', 'the build that is taken to be right')
    .option('--matrix', 'go on after the first test that kills a fault')
    .action(run);
}

async function run(target: string, flags: Flags & { matrix?: boolean }): Promise<void> {
  const { include: scripts, seeded, matrix } = flags;
  const options = await optionsFrom(flags);
  const paths = await claimFolder(flags.out);
  const own = await claimFolder(subfolderIn(flags.out, 'mutation'));
  const { readRecording } = await import('../../store/index.ts');
  const recording = wantsNewSuite(flags) ? undefined : await readIfThere(paths.recording, readRecording);
  if (!recording) requireStored(flags, 'a recording', '"guirip record"');
  const stored = recording ? {} : await readStored(paths, flags);

  const { mutate } = await import('../../api/mutate.ts');
  const { publishMutation } = await import('../publish-mutation.ts');
  const { mutation, run: recorded } = await withProgress((onProgress) =>
    mutate(target, { ...options, ...stored, recording, scripts, seeded, matrix, onProgress }),
  );
  // A suite that was made only to be scored must not replace the golden recording, or a suite of the user's.
  if (recorded && !wantsNewSuite(flags)) {
    await storePlan(paths, recorded, stored);
    await saveRecording(paths.recording, recorded.recording);
  }
  await publishMutation(mutation, own, flags);
}
