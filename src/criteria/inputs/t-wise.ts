import { type Random, randomBelow, shuffled } from '../../model/random.ts';
import { hasOrthogonalArray, orthogonalArray } from '../arrays/orthogonal.ts';
import { binomial, range } from '../counting.ts';
import { type CoverOption, pickGreedily } from '../set-cover.ts';
import type { IndexRow, SearchEffort } from '../shape.ts';
import type { DeadEnds } from './dead-ends.ts';
import { checkLimit } from './limits.ts';
import type { Choose, InputRules } from './rules.ts';
import type { InputCell, Space } from './space.ts';
import { BlockTally } from './tally.ts';
import { type Cover, tighten } from './tighten.ts';

/** The work of the search for fewer rows: once for the valid rows, and once for all the others together. */
const WORK: Record<SearchEffort, number> = { quick: 1_000_000, full: 40_000_000 };

export interface TWiseRequest {
  readonly rules: InputRules;
  readonly deadEnds: DeadEnds;
  readonly base: IndexRow;
  readonly strength: number;
  readonly effort: SearchEffort;
  readonly random: Random;
}

/**
 * Rows of valid blocks that hold every possible tuple of them, since an invalid block would mask the rest of its row.
 * Then, for each invalid block, rows that hold it with every possible tuple of one valid block less.
 */
export function tWiseRows(request: TWiseRequest): IndexRow[] {
  const { rules, deadEnds, base, strength, effort } = request;
  const invalid = invalidCells(rules.space);
  const rowsWith = (cell: InputCell): IndexRow[] => {
    const dead = deadEnds.beside(cell);
    if (dead[0]?.length === 0) return [];
    if (strength === 1) return [rules.completeLike([cell], base) as IndexRow];
    return coverBeside([cell], dead, WORK[effort] / invalid.length, request);
  };
  return [...coverBeside([], deadEnds.valid, WORK[effort], request), ...invalid.flatMap(rowsWith)];
}

/** Refuses, from the numbers of blocks alone, what would take too long. */
export function checkTWiseSize(space: Space, strength: number): void {
  const wayOut = 'Lower the strength, or use fewer partitions or blocks';
  checkLimit(strength, 'partitions in one combination', 'Lower the strength');
  const total = { rows: 0, tuples: 0, held: 0 };
  for (const pinned of [[], ...invalidCells(space).map((cell): InputCell[] => [cell])]) {
    const levels = freePartitions(space, pinned).map((partition): number => space.validCounts[partition] as number);
    const size = strength - pinned.length;
    const rows = levels.slice(0, size).reduce((product, level): number => product * level, 1);
    total.rows += rows;
    total.tuples += tupleCount(levels, size);
    total.held += rows * binomial(levels.length, size);
    checkLimit(total.rows, 'rows', wayOut);
    checkLimit(total.tuples, 'combinations to cover', wayOut);
    checkLimit(total.held, 'combinations in all rows', wayOut);
  }
}

function tupleCount(levels: readonly number[], size: number): number {
  const bySize = [1, ...new Array<number>(size).fill(0)];
  for (const level of levels)
    for (let taken = size; taken > 0; taken--) (bySize[taken] as number) += level * (bySize[taken - 1] as number);
  return bySize[size] as number;
}

function invalidCells(space: Space): InputCell[] {
  return space.cells().filter((cell): boolean => space.isInvalid(cell));
}

/** Those with most blocks first, since their tuples are the hardest to place. */
function freePartitions({ validCounts }: Space, pinned: readonly InputCell[]): number[] {
  return range(validCounts.length)
    .filter((partition): boolean => partition !== pinned[0]?.[0])
    .sort((one, other): number => (validCounts[other] as number) - (validCounts[one] as number));
}

function coverBeside(
  pinned: readonly InputCell[],
  dead: readonly InputCell[][],
  work: number,
  request: TWiseRequest,
): IndexRow[] {
  const { rules, random } = request;
  const strength = request.strength - pinned.length;
  const partitions = freePartitions(rules.space, pinned);
  const tally = new BlockTally(partitions, rules.space.validCounts, strength, dead);
  const cover = { rules, tally, pinned, random };
  let rows = greedyRows(partitions, cover);
  const algebraic = rules.clusters.length === 0 && orthogonalRows(partitions, strength, rows.length, cover);
  if (algebraic) {
    for (const row of algebraic) tally.add(row);
    for (const row of rows) tally.remove(row);
    rows = algebraic;
  }
  return mostCoveringFirst(tighten(rows, cover, work), tally);
}

/** Each row starts from a missing tuple, and takes in each other partition the block that adds most. */
function greedyRows(partitions: readonly number[], { rules, tally, pinned, random }: Cover): IndexRow[] {
  const addingMost: Choose = (partition: number, candidates: readonly number[], row: IndexRow): number => {
    const gains = tally.gainsAt(row, partition);
    const most = candidates.reduce((best, block): number => Math.max(best, gains[block] as number), 0);
    const best = candidates.filter((block): boolean => gains[block] === most);
    return best[randomBelow(best.length, random)] as number;
  };
  const rows: IndexRow[] = [];
  for (const { first, size } of tally.sets) {
    const missing = range(size).filter((offset): boolean => tally.times[first + offset] === 0);
    for (const offset of shuffled(missing, random)) {
      const row = rules.complete([...pinned, ...tally.cellsOf(first + offset)], addingMost, partitions) as IndexRow;
      tally.add(row);
      rows.push(row);
    }
  }
  return rows;
}

/** An orthogonal array with fewer rows than given, if there is one. A symbol that is no block becomes any block. */
function orthogonalRows(
  partitions: readonly number[],
  strength: number,
  toBeat: number,
  { rules, pinned, random }: Cover,
): IndexRow[] | undefined {
  const levels = rules.space.validCounts;
  for (let symbols = Math.max(2, levels[partitions[0] as number] as number); symbols ** strength < toBeat; symbols++) {
    const shape = { symbols, strength, length: partitions.length };
    if (!hasOrthogonalArray(shape)) continue;
    const blocks = levels.map((level): number[] => shuffled(range(level), random));
    return orthogonalArray(shape).map((line): IndexRow => {
      const blockOf = (partition: number): number =>
        blocks[partition]?.[line[partitions.indexOf(partition)] as number] ??
        randomBelow(levels[partition] as number, random);
      return rules.complete(pinned, blockOf) as IndexRow;
    });
  }
  return undefined;
}

/** So that a run that is cut off has covered the most. */
function mostCoveringFirst(rows: readonly IndexRow[], tally: BlockTally): IndexRow[] {
  const offers = rows.map((row, index): CoverOption => ({ index, cost: 1, meets: tally.tuplesOf(row) }));
  return pickGreedily(offers, tally.times.length).map(({ index }): IndexRow => rows[index] as IndexRow);
}
