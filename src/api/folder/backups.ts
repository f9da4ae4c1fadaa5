import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { GuiripError, unlessDamaged } from '../../model/errors.ts';
import { systemReason, writeAtomically } from '../../store/disk.ts';
import { pathsIn } from '../../store/paths.ts';
import { StoredFile } from '../../store/stored-file.ts';
import type { OutFolder } from './out-folder.ts';

const digestsSchema = z.object({ files: z.record(z.string(), z.string()) });

/**
 * Lets `write` generate the file anew. The folder keeps a digest of each file that was generated there. Any other
 * content, such as an approved recording, cannot be made again, so it is backed up first.
 */
export async function regenerate(out: OutFolder, path: string, write: () => Promise<void>): Promise<void> {
  const digestsPath = pathsIn(dirname(path)).digests;
  const stored = new StoredFile(digestsPath, 'digests');
  const { files } = (await stored.readJson(digestsSchema).catch(unlessDamaged)) ?? { files: {} };
  const before = existsSync(path) ? await digestOfFile(path) : undefined;
  const backup = before === undefined || before === files[basename(path)] ? undefined : backupPath(path, before);
  const isNewBackup = backup !== undefined && !existsSync(backup);
  if (isNewBackup) await writeAtomically(backup, createReadStream(path));
  await write();
  const after = await digestOfFile(path);
  if (after === before) return isNewBackup ? removeBackup(backup) : undefined;
  if (backup) out.note(`Replaced ${path}, which was approved, edited or made elsewhere. The old one is ${backup}.`);
  await writeAtomically(
    digestsPath,
    `${JSON.stringify({ ...stored.header, files: { ...files, [basename(path)]: after } }, null, 2)}\n`,
  );
}

export function regenerateText(out: OutFolder, path: string, content: string | Iterable<string>): Promise<void> {
  return regenerate(out, path, () => writeAtomically(path, content));
}

/** Gives the copy's path. */
export async function backUp(path: string): Promise<string> {
  const backup = backupPath(path, await digestOfFile(path));
  await writeAtomically(backup, createReadStream(path));
  return backup;
}

/** Named by its content, so no backup replaces another. It keeps its name, so its folder can be given as --out. */
function backupPath(path: string, digest: string): string {
  return join(dirname(path), 'backups', digest, basename(path));
}

async function removeBackup(backup: string): Promise<void> {
  await rm(backup);
  for (const folder of [dirname(backup), dirname(dirname(backup))])
    if ((await readdir(folder)).length === 0) await rmdir(folder);
}

async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch((error) => {
    throw new GuiripError(
      'bad-file',
      `${path} cannot be read (${systemReason(error)}). Move it, or give another folder.`,
    );
  });
  return hash.digest('hex').slice(0, 16);
}
