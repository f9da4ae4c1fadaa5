import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { GuiripError } from '../errors.ts';

/** The system's words for why a call on a file failed. Any other error is thrown on. */
export function systemReason(error: unknown): string {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (reason === undefined) throw error;
  return reason;
}

export async function readText(path: string): Promise<string> {
  // Unlike a Buffer, the decoder drops a byte order mark.
  return new TextDecoder().decode(await readFile(path));
}

/** A reader, or a run after an interrupted one, finds the old file or the new one, never a part. */
export async function writeAtomically(path: string, content: string | Uint8Array | Iterable<string>): Promise<void> {
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, content);
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    throw new GuiripError('bad-file', `${path} cannot be written (${systemReason(error)}). Choose another place.`);
  }
}
