import { createReadStream, readFileSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import stubborn from 'stubborn-fs';
import { type ErrorCode, GuiripError } from '../model/errors.ts';

const RENAME_MS = process.platform === 'win32' ? 5000 : 0;

/** The system's words for why a call on a file failed. Any other error is thrown on. */
export function systemReason(error: unknown): string {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (reason === undefined) throw error;
  return reason;
}

/** The text without a byte order mark. A file that is not UTF-8 is refused with `code`; the system's errors are thrown on. */
export async function readText(path: string, code: ErrorCode = 'bad-file'): Promise<string> {
  return decoderFor(path, code)(await readFile(path));
}

export function readTextSync(path: string): string {
  return decoderFor(path, 'bad-file')(readFileSync(path));
}

/** For a file that may be longer than a string can be. */
export async function* readTextChunks(path: string): AsyncGenerator<string> {
  const decode = decoderFor(path, 'bad-file');
  for await (const bytes of createReadStream(path)) yield decode(bytes, true);
  yield decode();
}

/** It is strict, since a name with a wrongly decoded letter would match no widget. */
function decoderFor(path: string, code: ErrorCode): (bytes?: Buffer, stream?: boolean) => string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return (bytes?: Buffer, stream = false): string => {
    try {
      return decoder.decode(bytes, { stream });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
      const line = bytes && !stream ? `:${bytes.toString().split('\ufffd', 1)[0]?.split('\n').length}` : '';
      const advice = 'save the file as UTF-8, or from a spreadsheet as "CSV UTF-8"';
      throw new GuiripError(code, `${path}${line}: this is not UTF-8 text; ${advice}.`);
    }
  };
}

/** A reader, or a run after an interrupted one, finds the old file or the new one, never a part. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array | Iterable<string> | AsyncIterable<Uint8Array>,
): Promise<void> {
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, content);
      // On Windows, a virus scanner may have the file open for a moment.
      await stubborn.retry.rename({ timeout: RENAME_MS })(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    throw new GuiripError('bad-file', `${path} cannot be written (${systemReason(error)}). Choose another place.`);
  }
}
