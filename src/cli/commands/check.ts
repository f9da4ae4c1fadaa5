import type { Command } from 'commander';
import { KEEP_IN } from '../../model/options.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { claimFolder, finishing, saveModel } from '../out-folder.ts';
import { printVerdict } from '../verdict.ts';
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
  const { writeRecording, writeResult, writeSuite } = await import('../../model/files/index.ts');
  const result = await finishing(flags.out, 'check', async () => {
    const run = await withProgress((onProgress) =>
      check(golden, candidate, { ...options, onProgress, [KEEP_IN]: flags.out }),
    );
    await saveModel(paths.model, run.model);
    await writeSuite(paths.suite, run.suite);
    await writeRecording(paths.recording, run.recording);
    await writeResult(paths.result, run.result);
    return run.result;
  });
  printVerdict(result, candidate === undefined ? { candidate: golden } : { candidate, golden }, flags);
}
