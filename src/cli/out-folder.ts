import { mkdir, mkdtemp, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { GuiripError } from '../model/errors.ts';
import { systemReason } from '../model/files/disk.ts';
import type { Model } from '../model/gui.ts';

export type OutPaths = Record<'model' | 'suite' | 'recording' | 'snapshot' | 'result', string>;

export function pathsIn(folder: string): OutPaths {
  return {
    model: join(folder, 'model.yaml'),
    suite: join(folder, 'suite.yaml'),
    recording: join(folder, 'recording.jsonl'),
    snapshot: join(folder, 'snapshot.json'),
    result: join(folder, 'result.json'),
  };
}

/** Tries the folder first, so that minutes of work are not lost for want of a place to keep them. */
export async function writablePathsIn(folder: string): Promise<OutPaths> {
  try {
    await mkdir(folder, { recursive: true });
    await rmdir(await mkdtemp(join(folder, '.trial-')));
  } catch (error) {
    throw new GuiripError(
      'bad-option',
      `"${folder}" cannot be used as a folder to write in (${systemReason(error)}). Give another with --out.`,
    );
  }
  return pathsIn(folder);
}

/** Writes the model with each event's reaching events and needs. */
export async function saveModel(path: string, model: Model): Promise<void> {
  const { collapse, writeModel } = await import('../index.ts');
  await writeModel(path, model, collapse(model));
}
