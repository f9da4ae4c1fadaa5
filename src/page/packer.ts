import { withoutOrigin } from '../model/template.ts';
import type { PackedLines } from './protocol.ts';

/** Packs one list of each reading, so that what Node already has is not sent again. */
export class Packer {
  private readonly sent = new Map<string, number>();
  private last: readonly object[] = [];

  constructor(private readonly stringify: (value: unknown) => string) {}

  pack(values: readonly object[], origin: string): PackedLines {
    const { last, sent } = this;
    const packed: PackedLines = { lines: [], parts: [] };
    const shift = last.length - values.length;
    for (let index = 0; index < values.length; ) {
      // What follows an insertion stands as far from the end as it did.
      const from = values[index] === last[index] ? index : index + shift;
      let count = 0;
      while (index + count < values.length && values[index + count] === last[from + count]) count++;
      if (count > 0) packed.parts.push([from, from + count]);
      else {
        const line = this.stringify(values[index]);
        if (!sent.has(line)) {
          sent.set(line, sent.size);
          packed.lines.push(withoutOrigin(line, origin));
        }
        packed.parts.push(sent.get(line) ?? 0);
      }
      index += count || 1;
    }
    this.last = values;
    return packed;
  }
}
