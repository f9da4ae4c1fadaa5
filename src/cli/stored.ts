import { existsSync } from 'node:fs';
import type { OutPaths } from '../model/files/paths.ts';
import type { Model } from '../model/gui.ts';
import type { Suite } from '../model/suite.ts';
import type { Run } from '../recording-run.ts';
import { type Flags, SUITE_FLAGS } from './flags.ts';
import { saveModel } from './out-folder.ts';

export interface Stored {
  model?: Model;
  suite?: Suite;
}

export function wantsNewSuite(flags: Flags): boolean {
  return SUITE_FLAGS.some((flag) => flags[flag] !== undefined);
}

/** The model and the suite that a recording starts from, where they are there. */
export async function readStored(paths: OutPaths, flags: Flags): Promise<Stored> {
  const { readModel, readSuite } = await import('../model/files/index.ts');
  return {
    model: await readIfThere(paths.model, readModel),
    suite: wantsNewSuite(flags) ? undefined : await readIfThere(paths.suite, readSuite),
  };
}

/** Says so, since the file may be left from another app or an older build. */
export async function readIfThere<T>(path: string, read: (path: string) => Promise<T>): Promise<T | undefined> {
  if (!existsSync(path)) return undefined;
  const value = await read(path);
  process.stderr.write(`Using ${path}; delete it to have it made anew.\n`);
  return value;
}

export async function storeRun(
  paths: OutPaths,
  { model, suite, recording }: Omit<Run, 'result'>,
  stored: Stored = {},
): Promise<void> {
  const { writeRecording, writeSuite } = await import('../model/files/index.ts');
  await saveModel(paths.model, model);
  // Rows beyond the budget, and a person's comments, would be lost by writing a stored suite again.
  if (!stored.suite) await writeSuite(paths.suite, suite);
  await writeRecording(paths.recording, recording);
}
