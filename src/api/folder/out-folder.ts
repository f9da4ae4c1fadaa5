import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { GuiripError } from '../../model/errors.ts';
import { systemReason } from '../../store/disk.ts';
import { lockFolder } from '../../store/lock.ts';
import { FINDINGS, type OutPaths, pathsIn } from '../../store/paths.ts';
import type { RunEvents } from '../run/events.ts';
import { requireMark } from './marks.ts';

const FINDING_FILES = { spec: /^[0-9a-f]{8}\.spec\.ts$/i, trace: /^[0-9a-f]{8}\.trace\.zip$/ };

/** The folder that a call works in. It is locked until it is disposed of. */
export interface OutFolder extends Disposable {
  path: string;
  paths: OutPaths;
  /** Tells the user what was done with a stored file. */
  note(message: string): void;
}

/** A folder is claimed before any work, so that minutes of that are not lost for want of a place to keep them. */
export async function claimFolder(folder: string, events: RunEvents): Promise<OutFolder> {
  let lock: Disposable;
  try {
    await mkdir(folder, { recursive: true });
    lock = lockFolder(folder, 'this --out');
  } catch (error) {
    throw new GuiripError(
      'bad-option',
      `"${folder}" cannot be used as a folder to write in (${systemReason(error)}). Give another with --out.`,
    );
  }
  const unlock = (): void => lock[Symbol.dispose]();
  const paths = pathsIn(folder);
  try {
    for (const kind of Object.keys(paths) as (keyof OutPaths)[]) await requireMark(paths[kind], kind);
    for (const spec of await findingFilesIn(folder, 'spec')) await requireMark(spec, 'spec');
  } catch (error) {
    unlock();
    throw error;
  }
  const note = (message: string): void => events.emit({ type: 'note', message });
  return { path: folder, paths, note, [Symbol.dispose]: unlock };
}

/** The specs or traces of the last run's findings. On some file systems, names that differ in letter case are one file. */
export async function findingFilesIn(folder: string, kind: keyof typeof FINDING_FILES): Promise<string[]> {
  const findings = join(folder, FINDINGS);
  const names = existsSync(findings) ? await readdir(findings) : [];
  return names.filter((name) => FINDING_FILES[kind].test(name)).map((name) => join(findings, name));
}
