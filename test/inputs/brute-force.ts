import type { Blocks, InputRow, InputSpec } from '../../src/model/partitions.ts';

export function partitionsOf(levels: number[]): Blocks {
  return Object.fromEntries(levels.map((level, p) => [`p${p}`, Array.from({ length: level }, (_, b) => `b${b}`)]));
}

export function invalidIn(row: InputRow, { invalid = {} }: InputSpec) {
  return Object.keys(row).filter((name) => invalid[name]?.includes(row[name]));
}

export function isLawful(row: InputRow, spec: InputSpec) {
  const matches = (blocks: Blocks = {}) => Object.entries(blocks).every(([name, some]) => some.includes(row[name]));
  return (
    invalidIn(row, spec).length <= 1 &&
    (spec.constraints ?? []).every(
      ({ when, only, never }) => !matches(when) || (matches(only) && !(never && matches(never))),
    )
  );
}

export function everyRow({ partitions = {} }: InputSpec): InputRow[] {
  return Object.entries(partitions).reduce<InputRow[]>(
    (rows, [name, blocks]) => rows.flatMap((row) => blocks.map((block) => ({ ...row, [name]: block }))),
    [{}],
  );
}

export function partsOf(row: InputRow, most: number): InputRow[] {
  return Object.entries(row).reduce<InputRow[]>(
    (parts, [name, block]) =>
      parts.flatMap((part) => (Object.keys(part).length < most ? [part, { ...part, [name]: block }] : [part])),
    [{}],
  );
}

/** The combinations of up to `most` blocks that the rows hold with no other invalid block to mask them. */
export function heldBy(rows: InputRow[], most: number, spec: InputSpec) {
  const unmasked = (row: InputRow) =>
    partsOf(row, most).filter((part) => invalidIn(row, spec).every((name) => name in part));
  return new Set(rows.flatMap(unmasked).map((part) => JSON.stringify(part)));
}
