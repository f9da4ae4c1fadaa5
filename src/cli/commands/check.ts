import type { Command } from 'commander';
import { ARTIFACTS, KEEP_IN } from '../../config/options.ts';
import { newArtifacts } from '../../model/artifacts.ts';
import type { Builds } from '../command-lines.ts';
import { finishing } from '../finishing.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { saveModel, saveRecording } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function checkCommand(): Command {
  return commandWith('check', [...BROWSER_FLAGS, ...SUITE_FLAGS, 'minCoverage'])
    .description('rip, generate, record and replay in one go, within 5m unless --budget is given')
    .argument('<golden>', 'the build that is taken to be right')
    .argument('[candidate]', 'the build to test; without it, only crashes are looked for')
    .action(run);
}

async function run(golden: string, candidate: string | undefined, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const paths = await claimFolder(flags.out);
  const { check } = await import('../../index.ts');
  const { publishRun } = await import('../publish.ts');
  const { refreshSuite } = await import('../stored-suite.ts');
  const { printVerdict } = await import('../verdict.ts');
  const builds: Builds = candidate === undefined ? { candidate: golden, alone: true } : { candidate, golden };
  const artifacts = newArtifacts();
  const result = await finishing(flags.out, 'check', async () => {
    const run = await withProgress((onProgress) =>
      check(golden, candidate, { ...options, onProgress, [KEEP_IN]: flags.out, [ARTIFACTS]: artifacts }),
    );
    await saveModel(paths.model, run.model);
    await refreshSuite(paths.suite, run.suite);
    await saveRecording(paths.recording, run.recording);
    await publishRun({ ...run, artifacts, builds, recorded: golden }, flags, options);
    return run.result;
  });
  printVerdict(result, builds, flags);
}
