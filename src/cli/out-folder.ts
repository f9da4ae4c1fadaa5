import { existsSync, rmSync } from 'node:fs';
import { mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { GuiripError } from '../model/errors.ts';
import { systemReason } from '../model/files/disk.ts';
import { type OutPaths, pathsIn, type Resumable, unfinishedPathsIn } from '../model/files/paths.ts';

const LOCK = 'guirip.lock';

/** Every file of guirip's says so within its first bytes. */
const HEADER_BYTES = 512;

/** A run that ends with one of these has nothing that the same command could go on from. */
const FINAL_ERRORS = ['not-enough-tested', 'no-events', 'server-state'];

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
  for (const path of Object.values(paths)) await refuseStranger(path);
  return paths;
}

/** Runs a command that keeps its progress in the folder, and drops that when there is no more use for it. */
export async function finishing<T>(folder: string, command: Resumable, work: () => Promise<T>): Promise<T> {
  const drop = (): Promise<unknown> =>
    Promise.all(Object.values(unfinishedPathsIn(folder, command)).map((path) => rm(path, { force: true })));
  const result = await work().catch(async (error) => {
    if (error instanceof GuiripError && FINAL_ERRORS.includes(error.code)) await drop();
    throw error;
  });
  await drop();
  return result;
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

export async function refuseStranger(path: string): Promise<void> {
  if (!existsSync(path)) return;
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(HEADER_BYTES) });
  if (bytesRead > 0 && !buffer.includes('guirip-'))
    throw new GuiripError(
      'bad-file',
      `${path} is not guirip's, or is cut short, and guirip will not write over it. Move it, or give another folder.`,
    );
}

/** For a file that the command is about to write anew, which is the way out of a missing or damaged one. */
export function unlessDamaged(error: unknown): undefined {
  if (error instanceof GuiripError && error.code === 'bad-file') return undefined;
  throw error;
}
