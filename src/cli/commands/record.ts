import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { newDossier } from '../../model/dossier.ts';
import { KEEP_IN } from '../../model/options.ts';
import { resultJson } from '../../report/json.ts';
import { formatRecorded } from '../../report/result.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { claimFolder, finishing, unlessDamaged } from '../out-folder.ts';
import { readStored, storeRun } from '../stored.ts';
import { printRun } from '../verdict.ts';
import { withProgress } from '../with-progress.ts';

export function recordCommand(): Command {
  return commandWith('record', [...BROWSER_FLAGS, ...SUITE_FLAGS, 'minCoverage'])
    .description('record the suite on the golden build; rip and generate first where that is missing')
    .argument('<golden>', 'the build that is taken to be right')
    .action(run);
}

async function run(golden: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const paths = await claimFolder(flags.out);
  const { readRecording, record } = await import('../../index.ts');
  const stored = await readStored(paths, flags);
  const { publishRun } = await import('../publish.ts');
  const { steadied } = await import('../../steady.ts');
  const earlier = existsSync(paths.recording) ? await readRecording(paths.recording).catch(unlessDamaged) : undefined;
  const result = await finishing(flags.out, 'record', async () => {
    const run = await withProgress((onProgress) =>
      record(golden, { ...options, ...stored, onProgress, [KEEP_IN]: flags.out }),
    );
    const recording = steadied(run.recording, earlier, options);
    await storeRun(paths, { ...run, recording }, stored);
    const dossier = { ...newDossier(), judged: recording.tests };
    await publishRun({ ...run, dossier, builds: { candidate: golden }, recorded: golden }, flags, options);
    return run.result;
  });
  const json = { ...resultJson(result), recording: paths.recording, report: paths.report };
  printRun(result, flags, json, (look) => formatRecorded(result, paths.recording, look));
}
