import type { Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { LIMITS } from '../../src/model/limits.ts';
import { systemReason } from '../../src/store/disk.ts';
import { type SourceReader, type SourceReading, Unreadable } from './reader.ts';

export class FileReader implements SourceReader {
  readonly name: string;

  constructor(private readonly path: string) {
    this.name = `the file ${path}`;
  }

  async read(): Promise<SourceReading> {
    const { size, mtimeMs } = await statOfFile(this.path);
    checkSize(size);
    return { text: checkedText(await readFile(this.path, 'utf8').catch(unreadable)), writtenAt: mtimeMs };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // It holds nothing open.
  }
}

/** Opening a pipe would wait for ever. */
export async function statOfFile(path: string): Promise<Stats> {
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) throw new Unreadable('it is no plain file; correct the path', true);
  return stats;
}

export function checkSize(bytes: number): void {
  if (bytes > LIMITS.sourceBytes)
    throw new Unreadable(`it gives more than ${LIMITS.sourceBytes / 1e6} MB; give a command that prints less`, true);
}

/** Without a byte order mark. A wrongly decoded letter would pass for a wrong result. */
export function checkedText(text: string): string {
  if (/[\0\ufffd]/.test(text)) throw new Unreadable('it is not UTF-8 text; give a command that converts it');
  return text.replace(/^\ufeff/, '');
}

export function unreadable(error: unknown): never {
  throw new Unreadable(`${systemReason(error)}; correct the path, or raise "within" if the app writes it later`);
}
