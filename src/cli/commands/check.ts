import type { Command } from 'commander';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { saveModel, writablePathsIn } from '../out-folder.ts';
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
  const paths = await writablePathsIn(flags.out);
  const { check } = await import('../../index.ts');
  const { writeRecording, writeResult, writeSuite } = await import('../../model/files/index.ts');
  const { result, model, suite, recording } = await withProgress((onProgress) =>
    check(golden, candidate, { ...options, onProgress }),
  );
  await saveModel(paths.model, model);
  await writeSuite(paths.suite, suite);
  await writeRecording(paths.recording, recording);
  await writeResult(paths.result, result);
  printVerdict(result, candidate === undefined ? { candidate: golden } : { candidate, golden }, flags);
}
