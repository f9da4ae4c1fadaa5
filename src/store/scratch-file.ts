import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GuiripError } from '../model/errors.ts';
import { systemReason } from './disk.ts';

/** Texts are written once they fill so many bytes, so a small recording needs no file. */
const BUFFER_BYTES = 2 ** 18;

const LENGTH_BYTES = 4;

/** Most texts are shorter, and take one read. */
const firstBytes = Buffer.alloc(1024);

const openFiles = new FinalizationRegistry(closeSync);

/** Keeps texts out of memory. The file has no name, so it is gone with this object or the process, however that ends. */
export class ScratchFile {
  private descriptor: number | undefined;
  private written = 0;
  private buffer = Buffer.alloc(0);
  private buffered = 0;

  /** Gives the position to read it at. */
  append(text: string): number {
    const size = LENGTH_BYTES + Buffer.byteLength(text);
    if (this.buffered > 0 && this.buffered + size > BUFFER_BYTES) this.flush();
    const start = this.buffered;
    if (start + size > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * (start + size));
    this.buffer.writeUInt32LE(size, start);
    this.buffer.write(text, start + LENGTH_BYTES);
    this.buffered += size;
    return this.written + start;
  }

  read(position: number): string {
    const bytes = this.bytesFrom(position);
    return bytes.toString('utf8', LENGTH_BYTES, bytes.readUInt32LE());
  }

  private bytesFrom(position: number): Buffer {
    const { descriptor, written } = this;
    if (descriptor === undefined || position >= written) return this.buffer.subarray(position - written);
    readSync(descriptor, firstBytes, { position });
    if (firstBytes.readUInt32LE() <= firstBytes.length) return firstBytes;
    const all = Buffer.allocUnsafe(firstBytes.readUInt32LE());
    readSync(descriptor, all, { position });
    return all;
  }

  private flush(): void {
    try {
      this.descriptor ??= this.open();
      writeFileSync(this.descriptor, this.buffer.subarray(0, this.buffered));
    } catch (error) {
      throw new GuiripError(
        'bad-file',
        `The tests' states cannot be kept in ${tmpdir()} (${systemReason(error)}). Make room there, or name another folder in TMPDIR (on Windows, TEMP).`,
      );
    }
    this.written += this.buffered;
    this.buffered = 0;
  }

  private open(): number {
    const path = join(tmpdir(), `guirip-${crypto.randomUUID()}`);
    const descriptor = openSync(path, 'wx+', 0o600);
    openFiles.register(this, descriptor);
    unlinkSync(path);
    return descriptor;
  }
}
