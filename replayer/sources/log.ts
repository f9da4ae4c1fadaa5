import type { Stats } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { checkSize, statOfFile, unreadable } from './file.ts';
import type { SourceReader, SourceReading } from './reader.ts';

/** So many bytes before the offset are read again, since a log that was cut may have grown past the offset by now. */
const OVERLAP = 4096;

/** One file that has been the log. It stays open, since a server may write on to it after it has been renamed. */
class LogFile {
  private readonly decoder = new TextDecoder();
  private overlap: Buffer = Buffer.alloc(0);
  private offset = 0;
  text = '';

  constructor(
    readonly handle: FileHandle,
    readonly opened: Stats,
  ) {}

  async skipToEnd(): Promise<void> {
    this.offset = this.opened.size;
    this.overlap = await this.bytes(Math.max(0, this.offset - OVERLAP), this.offset);
  }

  async readOn(isLast: boolean): Promise<void> {
    const { size, mtimeMs } = await this.handle.stat();
    const isIntact = this.overlap.equals(await this.bytes(this.offset - this.overlap.length, this.offset));
    // A write sets the time before the size, so this tells a short log that was cut and written alike only in the end.
    const isRewritten = isLast && size === this.opened.size && size <= OVERLAP && mtimeMs !== this.opened.mtimeMs;
    if (!isIntact || isRewritten) {
      this.offset = 0;
      this.overlap = Buffer.alloc(0);
      this.text += '\n';
    }
    checkSize(this.text.length + size - this.offset);
    const added = await this.bytes(this.offset, size);
    this.offset += added.length;
    this.overlap = Buffer.concat([this.overlap, added]).subarray(-OVERLAP);
    this.text += this.decoder.decode(added, { stream: true });
  }

  private async bytes(start: number, end: number): Promise<Buffer> {
    const length = Math.max(0, end - start);
    const { buffer, bytesRead } = await this.handle.read(Buffer.alloc(length), 0, length, start);
    return buffer.subarray(0, bytesRead);
  }
}

/** Gives what has been appended since the first reading, through rotation and truncation. */
export class LogReader implements SourceReader {
  readonly name: string;
  private readonly files: LogFile[] = [];
  private hasBegun = false;

  constructor(private readonly path: string) {
    this.name = `the log ${path}`;
  }

  async read(isLast: boolean): Promise<SourceReading> {
    const isFirst = !this.hasBegun;
    this.hasBegun = true;
    // Between a rotation and the next line, no file has the name.
    const [present] = await Promise.allSettled([this.openPresent()]);
    if (present.status === 'rejected' && this.files.length === 0) throw present.reason;
    for (const file of this.files) await (isFirst ? file.skipToEnd() : file.readOn(isLast));
    // Half a line may hold half a number.
    const whole = this.files.map(({ text }) => (isLast ? text : text.slice(0, text.lastIndexOf('\n') + 1)));
    return { text: stripVTControlCharacters(whole.join('\n')) };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.files.map(({ handle }) => handle.close()));
  }

  private async openPresent(): Promise<void> {
    const { ino } = await statOfFile(this.path);
    if (this.files.some(({ opened }) => opened.ino === ino)) return;
    const handle = await open(this.path).catch(unreadable);
    this.files.push(new LogFile(handle, await handle.stat()));
  }
}
