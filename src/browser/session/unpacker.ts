import type { PackedLines } from '../../page/protocol.ts';

/** Unpacks one list of each reading of a document. */
export class Unpacker<T> {
  private readonly received: T[] = [];
  private last: T[] = [];

  constructor(private readonly parse: (line: string) => T) {}

  unpack({ lines, parts }: PackedLines): T[] {
    for (const line of lines) this.received.push(this.parse(line));
    const values: T[] = [];
    for (const part of parts)
      if (typeof part === 'number') values.push(this.received[part] as T);
      else for (let [index, end] = part; index < end; index++) values.push(this.last[index] as T);
    this.last = values;
    return values;
  }
}
