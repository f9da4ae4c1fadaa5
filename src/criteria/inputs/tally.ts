import { combinations, tabulate } from '../counting.ts';
import type { IndexRow } from '../shape.ts';
import { type InputCell, OPEN } from './space.ts';

/** Counted for a tuple that is ruled out, so that it is never missing and no row is ever needed for it. */
const RULED_OUT = 2;

/** A set of partitions. Its tuples are numbered from `first`, with the blocks as digits. */
interface PartitionSet {
  readonly partitions: readonly number[];
  readonly strides: readonly number[];
  readonly first: number;
  readonly size: number;
}

/** How many rows hold each tuple of blocks, over partitions with any numbers of blocks. */
export class BlockTally {
  readonly times: Int32Array;
  readonly missing: number[] = [];
  readonly sets: readonly PartitionSet[];
  /** No cover has fewer rows: the most tuples that one set of partitions has. */
  readonly leastRows: number = 0;

  private readonly strength: number;
  private readonly levels: readonly number[];
  private readonly placeInMissing: Int32Array;
  /**
   * By partition, the sets that it is in, flat for speed. For each: its first tuple, the partition's stride, and
   * each other partition with its stride.
   */
  private readonly through: readonly Int32Array[];

  constructor(
    partitions: readonly number[],
    levels: readonly number[],
    strength: number,
    dead: readonly InputCell[][],
  ) {
    this.strength = strength;
    this.levels = levels;
    this.sets = numberedSets(partitions, levels, strength);
    this.through = flatSetsThrough(this.sets, levels.length);
    const last = this.sets.at(-1) as PartitionSet;
    this.times = new Int32Array(last.first + last.size);
    this.placeInMissing = new Int32Array(this.times.length);
    for (const cells of dead) this.ruleOut(cells);
    for (const { first, size } of this.sets) {
      const before = this.missing.length;
      for (let id = first; id < first + size; id++) if (this.times[id] === 0) this.list(id);
      this.leastRows = Math.max(this.leastRows, this.missing.length - before);
    }
  }

  tuplesOf(row: IndexRow): number[] {
    return this.sets.map(({ partitions, strides, first }): number => {
      let id = first;
      for (let place = 0; place < partitions.length; place++)
        id += (strides[place] as number) * (row[partitions[place] as number] as number);
      return id;
    });
  }

  cellsOf(id: number): InputCell[] {
    let [low, high] = [0, this.sets.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.sets[middle] as PartitionSet).first <= id) low = middle;
      else high = middle - 1;
    }
    const { partitions, strides, first } = this.sets[low] as PartitionSet;
    return partitions.map((partition, place): InputCell => {
      const digits = Math.floor((id - first) / (strides[place] as number));
      return [partition, digits % (this.levels[partition] as number)];
    });
  }

  add(row: IndexRow): void {
    for (const id of this.tuplesOf(row)) this.enter(id);
  }

  remove(row: IndexRow): void {
    for (const id of this.tuplesOf(row)) this.withdraw(id);
  }

  /** Writes a block into a row that has been added. */
  change(row: IndexRow, [partition, block]: InputCell): void {
    const flat = this.through[partition] as Int32Array;
    for (let at = 0; at < flat.length; at += 2 * this.strength) {
      const [zero, stride] = [this.zeroAt(flat, at, row), flat[at + 1] as number];
      this.withdraw(zero + stride * (row[partition] as number));
      this.enter(zero + stride * block);
    }
    row[partition] = block;
  }

  /** The weight of the tuples that this change would win, less that of those it would lose. */
  balanceOf(row: IndexRow, [partition, block]: InputCell, weights: Int32Array): number {
    const { times } = this;
    const flat = this.through[partition] as Int32Array;
    let balance = 0;
    for (let at = 0; at < flat.length; at += 2 * this.strength) {
      const zero = this.zeroAt(flat, at, row);
      const lost = zero + (flat[at + 1] as number) * (row[partition] as number);
      const won = zero + (flat[at + 1] as number) * block;
      if (times[lost] === 1) balance -= weights[lost] as number;
      if (times[won] === 0) balance += weights[won] as number;
    }
    return balance;
  }

  /** By block of an open partition, how many missing tuples it would complete in a row under construction. */
  gainsAt(row: IndexRow, partition: number): number[] {
    const flat = this.through[partition] as Int32Array;
    const gains = new Array<number>(this.levels[partition] as number).fill(0);
    for (let at = 0; at < flat.length; at += 2 * this.strength) {
      const zero = this.zeroAt(flat, at, row);
      if (zero === OPEN) continue;
      const stride = flat[at + 1] as number;
      for (let block = 0; block < gains.length; block++)
        if (this.times[zero + stride * block] === 0) (gains[block] as number)++;
    }
    return gains;
  }

  /** The row's tuple in one set of `through`, with block 0 in the partition itself. */
  private zeroAt(flat: Int32Array, at: number, row: IndexRow): number {
    let id = flat[at] as number;
    for (let other = at + 2; other < at + 2 * this.strength; other += 2) {
      const block = row[flat[other] as number] as number;
      if (block === OPEN) return OPEN;
      id += block * (flat[other + 1] as number);
    }
    return id;
  }

  private ruleOut(cells: readonly InputCell[]): void {
    const blocks = new Map(cells);
    for (const { partitions, strides, first } of this.sets) {
      if (!cells.every(([partition]): boolean => partitions.includes(partition))) continue;
      const ids = partitions.reduce(
        (starts: number[], partition, place): number[] =>
          starts.flatMap((start): number | number[] => {
            const idWith = (block: number): number => start + block * (strides[place] as number);
            const block = blocks.get(partition);
            return block === undefined ? tabulate(this.levels[partition] as number, idWith) : idWith(block);
          }),
        [first],
      );
      for (const id of ids) this.times[id] = RULED_OUT;
    }
  }

  private enter(id: number): void {
    if ((this.times[id] as number)++ > 0) return;
    const last = this.missing.pop() as number;
    if (last === id) return;
    this.placeInMissing[last] = this.placeInMissing[id] as number;
    this.missing[this.placeInMissing[id] as number] = last;
  }

  private withdraw(id: number): void {
    if (--(this.times[id] as number) === 0) this.list(id);
  }

  private list(id: number): void {
    this.placeInMissing[id] = this.missing.push(id) - 1;
  }
}

function numberedSets(among: readonly number[], levels: readonly number[], strength: number): PartitionSet[] {
  let total = 0;
  return combinations(among.length, strength).map((places): PartitionSet => {
    const partitions = places.map((place): number => among[place] as number);
    const strides: number[] = [];
    let size = 1;
    for (const partition of partitions) {
      strides.push(size);
      size *= levels[partition] as number;
    }
    total += size;
    return { partitions, strides, first: total - size, size };
  });
}

function flatSetsThrough(sets: readonly PartitionSet[], partitionCount: number): Int32Array[] {
  const lists = tabulate(partitionCount, (): number[] => []);
  for (const { partitions, strides, first } of sets) {
    for (const [own, partition] of partitions.entries()) {
      const list = lists[partition] as number[];
      list.push(first, strides[own] as number);
      for (const [place, other] of partitions.entries()) if (place !== own) list.push(other, strides[place] as number);
    }
  }
  return lists.map((list): Int32Array => Int32Array.from(list));
}
