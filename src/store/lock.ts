import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { GuiripError } from '../model/errors.ts';

const LOCK = 'guirip.lock';
/** The locks of this process. */
const held = new Set<string>();

/** Keeps other runs out of a folder until the result is disposed of. `what` names the folder for them. */
export function lockFolder(folder: string, what: string): Disposable {
  const lock = join(folder, LOCK);
  takeLock(lock, what);
  const unlock = (): void => {
    process.off('exit', unlock);
    held.delete(resolve(lock));
    rmSync(lock, { force: true });
  };
  process.once('exit', unlock);
  return { [Symbol.dispose]: unlock };
}

/** It is synchronous, so that two calls in one process cannot both find the lock free. */
function takeLock(path: string, what: string): void {
  const [pid = '', host = hostname()] = existsSync(path) ? readFileSync(path, 'utf8').split(' ') : [];
  // In a container, every run may have the same process id.
  const isHeld = Number(pid) === process.pid ? held.has(resolve(path)) : isRunning(Number(pid));
  if (pid !== '' && host === hostname() && !isHeld) rmSync(path, { force: true });
  try {
    writeFileSync(path, `${process.pid} ${hostname()}`, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new GuiripError(
      'bad-option',
      `Another run${pid && ` (process ${pid} on ${host})`} is using ${what}. Wait for it or give another; if none is running, delete ${path}.`,
    );
  }
  held.add(resolve(path));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
