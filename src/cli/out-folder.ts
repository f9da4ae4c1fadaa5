import { existsSync, rmSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { GuiripError } from '../model/errors.ts';
import { systemReason } from '../store/disk.ts';
import { FINDINGS, type OutPaths, pathsIn } from '../store/paths.ts';
import { requireMark } from './marks.ts';

const LOCK = 'guirip.lock';

const FINDING_FILES = { spec: /^[0-9a-f]{8}\.spec\.ts$/i, trace: /^[0-9a-f]{8}\.trace\.zip$/ };

/**
 * Takes the folder for the rest of this process. It is tried before any work, so that minutes of that are not lost
 * for want of a place to keep them.
 */
export async function claimFolder(folder: string): Promise<OutPaths> {
  const lock = join(folder, LOCK);
  try {
    await mkdir(folder, { recursive: true });
    await takeLock(lock);
  } catch (error) {
    throw new GuiripError(
      'bad-option',
      `"${folder}" cannot be used as a folder to write in (${systemReason(error)}). Give another with --out.`,
    );
  }
  process.once('exit', () => rmSync(lock, { force: true }));
  const paths = pathsIn(folder);
  for (const kind of Object.keys(paths) as (keyof OutPaths)[]) await requireMark(paths[kind], kind);
  for (const spec of await findingFilesIn(folder, 'spec')) await requireMark(spec, 'spec');
  return paths;
}

/** The specs or traces of the last run's findings. On some file systems, names that differ in letter case are one file. */
export async function findingFilesIn(folder: string, kind: keyof typeof FINDING_FILES): Promise<string[]> {
  const findings = join(folder, FINDINGS);
  const names = existsSync(findings) ? await readdir(findings) : [];
  return names.filter((name) => FINDING_FILES[kind].test(name)).map((name) => join(findings, name));
}

async function takeLock(path: string): Promise<void> {
  const [pid = '', host = hostname()] = existsSync(path) ? (await readFile(path, 'utf8')).split(' ') : [];
  // In a container, every run may have the same process id.
  const isStale = pid !== '' && host === hostname() && (Number(pid) === process.pid || !isRunning(Number(pid)));
  if (isStale) await rm(path, { force: true });
  await writeFile(path, `${process.pid} ${hostname()}`, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
    throw new GuiripError(
      'bad-option',
      `Another run${pid && ` (process ${pid} on ${host})`} is using this --out. Wait for it or give another; if none is running, delete ${path}.`,
    );
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** For a file that the command is about to write anew, which is the way out of a missing or damaged one. */
export function unlessDamaged(error: unknown): undefined {
  if (error instanceof GuiripError && error.code === 'bad-file') return undefined;
  throw error;
}
