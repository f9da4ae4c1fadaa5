import { existsSync } from 'node:fs';
import type { Options } from '../config/options.ts';
import { GuiripError } from '../model/errors.ts';
import type { Model } from '../model/gui.ts';
import type { Recording, Suite } from '../model/suite.ts';
import type { OutPaths } from '../store/paths.ts';
import { type Flags, SUITE_FLAGS } from './flags.ts';
import { unlessDamaged } from './out-folder.ts';
import { printNote } from './print.ts';

export interface Stored {
  model?: Model;
  suite?: Suite;
}

export function wantsNewSuite(flags: Flags): boolean {
  return SUITE_FLAGS.some((flag) => flags[flag] !== undefined);
}

/** The model and the suite that a recording starts from, where they are there. */
export async function readStored(paths: OutPaths, flags: Flags): Promise<Stored> {
  const { readModel, readSuite } = await import('../store/index.ts');
  return {
    model: await readIfThere(paths.model, readModel),
    suite: wantsNewSuite(flags) ? undefined : await readIfThere(paths.suite, readSuite),
  };
}

/** Says so, since the file may be left from another app or an older build. */
export async function readIfThere<T>(path: string, read: (path: string) => Promise<T>): Promise<T | undefined> {
  if (!existsSync(path)) return undefined;
  const value = await read(path);
  printNote(`Using ${path}; delete it to have it made anew.`);
  return value;
}

/** For where the files that all shards must start from are not there. */
export function requireStored({ shard, out }: Flags, files: string, commands: string): void {
  if (shard)
    throw new GuiripError(
      'bad-option',
      `All shards need ${files} in ${out}, and no flag that makes a new suite. Run ${commands} first, and give each shard those files.`,
    );
}

/** Writes the recording, with its old lines where it differs from the stored one only in noise. */
export async function keepRecording(path: string, recording: Recording, options: Options): Promise<Recording> {
  const { readRecording } = await import('../store/index.ts');
  const { steadied } = await import('../api/run/steady.ts');
  const earlier = existsSync(path) ? await readRecording(path).catch(unlessDamaged) : undefined;
  const kept = steadied(recording, earlier, options);
  await saveRecording(path, kept);
  return kept;
}

export async function storePlan(paths: OutPaths, { model, suite }: Required<Stored>, stored: Stored): Promise<void> {
  const { saveSuite } = await import('./stored-suite.ts');
  await saveModel(paths.model, model);
  // Rows beyond the budget would be lost by writing a stored suite again.
  if (!stored.suite) await saveSuite(paths.suite, suite);
}

export async function saveRecording(path: string, recording: Recording): Promise<void> {
  const { writeRecording } = await import('../store/index.ts');
  const { regenerate } = await import('./backups.ts');
  await regenerate(path, () => writeRecording(path, recording));
}

/** Writes the model with each event's reaching events and needs. */
export async function saveModel(path: string, model: Model): Promise<void> {
  const { collapse } = await import('../../ripper/graph/collapse.ts');
  const { writeModel } = await import('../store/index.ts');
  const { regenerate } = await import('./backups.ts');
  await regenerate(path, () => writeModel(path, model, collapse(model)));
}
