import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { newDossier } from '../../model/dossier.ts';
import { KEEP_IN } from '../../model/options.ts';
import { resultJson } from '../../report/json.ts';
import { formatRecorded } from '../../report/result.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { claimFolder, finishing, saveModel, unlessDamaged } from '../out-folder.ts';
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
  const { readModel, readRecording, readSuite, record, writeRecording, writeSuite } = await import('../../index.ts');
  const wantsNewSuite = SUITE_FLAGS.some((flag) => flags[flag] !== undefined);
  const stored = {
    model: await readIfThere(paths.model, readModel),
    suite: wantsNewSuite ? undefined : await readIfThere(paths.suite, readSuite),
  };
  const { publishRun } = await import('../publish.ts');
  const { steadied } = await import('../../steady.ts');
  const earlier = existsSync(paths.recording) ? await readRecording(paths.recording).catch(unlessDamaged) : undefined;
  const result = await finishing(flags.out, 'record', async () => {
    const run = await withProgress((onProgress) =>
      record(golden, { ...options, ...stored, onProgress, [KEEP_IN]: flags.out }),
    );
    await saveModel(paths.model, run.model);
    // Rows beyond the budget, and a person's comments, would be lost by writing a stored suite again.
    if (!stored.suite) await writeSuite(paths.suite, run.suite);
    const recording = steadied(run.recording, earlier, options);
    await writeRecording(paths.recording, recording);
    const dossier = { ...newDossier(), judged: recording.tests };
    await publishRun({ ...run, dossier, builds: { candidate: golden }, recorded: golden }, flags, options);
    return run.result;
  });
  const json = { ...resultJson(result), recording: paths.recording, report: paths.report };
  printRun(result, flags, json, (look) => formatRecorded(result, paths.recording, look));
}

/** Says so, since the file may be left from another app or an older build. */
async function readIfThere<T>(path: string, read: (path: string) => Promise<T>): Promise<T | undefined> {
  if (!existsSync(path)) return undefined;
  const value = await read(path);
  process.stderr.write(`Using ${path}; delete it to have it made anew.\n`);
  return value;
}
