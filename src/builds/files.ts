import { constants } from 'node:fs';
import { cp, readdir, rm, rmdir, stat } from 'node:fs/promises';
import { basename, isAbsolute, join, relative } from 'node:path';

/** Git and package managers keep these up to date themselves, and they are large. */
const PASSED_OVER = ['.git', 'node_modules'];

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !/^\.\.($|[\\/])/.test(way) && !isAbsolute(way);
}

export function copyFiles(from: string, to: string, leftOut: readonly string[] = []): Promise<void> {
  return cp(from, to, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (path) => !PASSED_OVER.includes(basename(path)) && !leftOut.includes(path),
  });
}

/** Removes all that `copyFiles` would copy. It follows no link. */
export async function removeFiles(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (PASSED_OVER.includes(entry.name)) continue;
    if (entry.isDirectory()) {
      await removeFiles(path);
      if ((await readdir(path)).length === 0) await rmdir(path);
    } else await rm(path);
  }
}

/** When a file, or anything in a folder, was last changed. */
export async function lastChange(path: string): Promise<number> {
  const stats = await stat(path);
  let last = stats.mtimeMs;
  for (const entry of stats.isDirectory() ? await readdir(path, { withFileTypes: true }) : [])
    if (!PASSED_OVER.includes(entry.name) && !entry.isSymbolicLink())
      last = Math.max(last, await lastChange(join(path, entry.name)));
  return last;
}
