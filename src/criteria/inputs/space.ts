import { uniq } from 'es-toolkit/array';
import type { KeyPath, Refuse } from '../../model/errors.ts';
import { GuiripError } from '../../model/errors.ts';
import { nearest } from '../../model/nearest.ts';
import type { InputRow, InputSpec } from '../../model/partitions.ts';
import type { IndexRow } from '../shape.ts';
import { checkLimit } from './limits.ts';

/** Inside this folder partitions and blocks are numbers, and a row holds a block for each partition. */
export type InputCell = readonly [partition: number, block: number];

/** In a row under construction, a partition that has no block yet. */
export const OPEN = -1;

/** For inputs that come from a program, and so have no lines. */
export const refuseInputs: Refuse = (problem: string): Error =>
  new GuiripError('bad-option', `In the inputs, ${problem}.`);

/** The partitions with their blocks, between names and numbers. */
export class Space {
  readonly names: readonly string[];
  /** The valid blocks of a partition come first. */
  readonly blocks: readonly (readonly string[])[];
  readonly validCounts: readonly number[];
  readonly refuse: Refuse;

  constructor({ partitions = {}, invalid = {} }: InputSpec, refuse: Refuse = refuseInputs) {
    this.refuse = refuse;
    this.names = Object.keys(partitions);
    checkLimit(this.names.length, 'partitions', 'Split them by the function that they test');
    const invalidOf = this.names.map((): string[] => []);
    for (const [name, blocks] of Object.entries(invalid)) {
      const partition = this.partitionOf(name, ['invalid']);
      invalidOf[partition] = uniq([...(invalidOf[partition] ?? []), ...blocks]);
    }
    const valid = Object.entries(partitions).map(([name, blocks], partition): string[] =>
      this.validBlocks(name, blocks, invalidOf[partition] ?? []),
    );
    this.validCounts = valid.map(({ length }): number => length);
    this.blocks = valid.map((blocks, partition): string[] => [...blocks, ...(invalidOf[partition] ?? [])]);
  }

  /** Letter case counts only where it tells two partitions apart. */
  partitionOf(name: string, at: KeyPath): number {
    const alike = this.names.filter((other): boolean => other.toLowerCase() === name.toLowerCase());
    const partition = this.names.indexOf(alike.length === 1 ? (alike[0] as string) : name);
    if (partition >= 0) return partition;
    throw this.refuse(`"${name}" is no partition; ${wayOut(name, this.names, 'partitions')}`, [...at, name]);
  }

  cellOf(name: string, text: string, at: KeyPath): InputCell {
    const partition = this.partitionOf(name, at);
    const blocks = this.blocks[partition] as string[];
    if (blocks.includes(text)) return [partition, blocks.indexOf(text)];
    throw this.refuse(`"${text}" is no block of "${name}"; ${wayOut(text, blocks, 'its blocks')}`, [...at, name]);
  }

  isInvalid([partition, block]: InputCell): boolean {
    return block >= (this.validCounts[partition] as number);
  }

  cells(): InputCell[] {
    return this.blocks.flatMap((blocks, partition): InputCell[] =>
      blocks.map((_, block): InputCell => [partition, block]),
    );
  }

  named(cells: Iterable<InputCell>): InputRow {
    return Object.fromEntries(
      Array.from(cells, ([partition, block]): string[] => [
        this.names[partition] as string,
        this.blocks[partition]?.[block] as string,
      ]),
    );
  }

  namedRow(row: IndexRow): InputRow {
    return this.named(row.entries());
  }

  private validBlocks(name: string, blocks: readonly string[], invalid: readonly string[]): string[] {
    checkLimit(blocks.length + invalid.length, 'blocks in one partition', `Join like blocks of "${name}"`);
    const again = blocks.findIndex((block, index): boolean => blocks.indexOf(block) !== index);
    if (again >= 0)
      throw this.refuse(`"${name}" has the block "${blocks[again]}" twice; keep one`, ['partitions', name, again]);
    const valid = blocks.filter((block): boolean => !invalid.includes(block));
    if (valid.length > 0) return valid;
    throw this.refuse(`"${name}" has no valid block; give it one, or take it out`, ['partitions', name]);
  }
}

export function wayOut(word: string, choices: readonly string[], list: string): string {
  const near = nearest(word, choices);
  return near === undefined ? `add it to ${list}, or take it out` : `the nearest is "${near}"`;
}
