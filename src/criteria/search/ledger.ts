import { tabulate } from '../counting.ts';
import type { IndexRow, Shape } from '../shape.ts';
import type { Placement } from './placements.ts';

/** Rows under edit, with a running account of which requirements are missing and what each cell is needed for. */
export class TupleCounts {
  /** Column after column, since the search reads a few positions of all rows. See `cellAt`. */
  readonly cells: Int32Array;
  /** By cell, how many requirements would be lost if it changed. */
  readonly stakes: Int32Array;
  readonly missing: number[] = [];
  rowCount: number;

  private readonly shape: Shape;
  private readonly capacity: number;
  private readonly contexts: number;
  private readonly placements: readonly Placement[];
  private readonly everyPlacement: readonly number[];
  private readonly placementsThrough: readonly number[][];
  private readonly times: Int32Array;
  /** The XOR of the numbers of all occurrences, which names the occurrence when only one is left. */
  private readonly occurrences: Int32Array;
  private readonly indexInMissing: Int32Array;

  /** The rows must meet every requirement. */
  constructor(rows: readonly IndexRow[], shape: Shape, byContext: readonly Placement[][]) {
    const placements = byContext.flat();
    const total = shape.symbols ** shape.strength * byContext.length;
    this.shape = shape;
    this.contexts = byContext.length;
    this.placements = placements;
    this.everyPlacement = [...placements.keys()];
    this.placementsThrough = tabulate(shape.length, (): number[] => []);
    placements.forEach(({ positions }, index): void => {
      for (const position of positions) this.placementsThrough[position]?.push(index);
    });
    this.capacity = this.rowCount = rows.length;
    this.cells = new Int32Array(rows.length * shape.length);
    this.stakes = new Int32Array(this.cells.length);
    this.times = new Int32Array(total);
    this.occurrences = new Int32Array(total);
    this.indexInMissing = new Int32Array(total).fill(-1);
    for (const [index, row] of rows.entries()) this.write(index, row);
  }

  cellAt(row: number, position: number): number {
    return position * this.capacity + row;
  }

  read(row: number, cells = this.cells): IndexRow {
    return tabulate(this.shape.length, (position): number => cells[this.cellAt(row, position)] as number);
  }

  set(row: number, position: number, symbol: number): void {
    const touched = this.placementsThrough[position] as number[];
    this.withdraw(row, touched);
    this.cells[this.cellAt(row, position)] = symbol;
    this.enter(row, touched);
  }

  /** The last row takes the dropped one's place. */
  drop(row: number): void {
    const last = --this.rowCount;
    this.withdraw(row, this.everyPlacement);
    if (row === last) return;
    this.withdraw(last, this.everyPlacement);
    this.write(row, this.read(last));
  }

  /** How many missing requirements the row would meet with this tuple at these positions. Changes nothing. */
  gainOf(row: number, positions: readonly number[], tuple: readonly number[]): number {
    const replaced = this.exchange(row, positions, tuple);
    const gained = new Set<number>();
    for (let place = 0; place < positions.length; place++) {
      if (replaced[place] === tuple[place]) continue;
      for (const placement of this.placementsThrough[positions[place] as number] as number[]) {
        const id = this.requirementAt(row, placement);
        if (this.times[id] === 0) gained.add(id);
      }
    }
    this.exchange(row, positions, replaced);
    return gained.size;
  }

  /** Writes cells behind the account's back, and gives what they held. */
  private exchange(row: number, positions: readonly number[], tuple: readonly number[]): number[] {
    return positions.map((position, place): number => {
      const held = this.cells[this.cellAt(row, position)] as number;
      this.cells[this.cellAt(row, position)] = tuple[place] as number;
      return held;
    });
  }

  private write(index: number, row: IndexRow): void {
    for (const [position, symbol] of row.entries()) this.cells[this.cellAt(index, position)] = symbol;
    this.enter(index, this.everyPlacement);
  }

  private enter(row: number, placements: readonly number[]): void {
    for (const placement of placements) {
      const id = this.requirementAt(row, placement);
      const occurrence = row * this.placements.length + placement;
      const before = (this.times[id] as number)++;
      if (before === 0) {
        this.unlistMissing(id);
        this.addStake(occurrence, 1);
      } else if (before === 1) this.addStake(this.occurrences[id] as number, -1);
      (this.occurrences[id] as number) ^= occurrence;
    }
  }

  private withdraw(row: number, placements: readonly number[]): void {
    for (const placement of placements) {
      const id = this.requirementAt(row, placement);
      const occurrence = row * this.placements.length + placement;
      const after = --(this.times[id] as number);
      (this.occurrences[id] as number) ^= occurrence;
      if (after === 0) {
        this.indexInMissing[id] = this.missing.push(id) - 1;
        this.addStake(occurrence, -1);
      } else if (after === 1) this.addStake(this.occurrences[id] as number, 1);
    }
  }

  private requirementAt(row: number, placement: number): number {
    const { positions, context } = this.placements[placement] as Placement;
    let code = 0;
    for (const position of positions)
      code = code * this.shape.symbols + (this.cells[this.cellAt(row, position)] as number);
    return code * this.contexts + context;
  }

  private addStake(occurrence: number, change: number): void {
    const row = (occurrence / this.placements.length) | 0;
    const { positions } = this.placements[occurrence - row * this.placements.length] as Placement;
    for (const position of positions) (this.stakes[this.cellAt(row, position)] as number) += change;
  }

  private unlistMissing(id: number): void {
    const index = this.indexInMissing[id] as number;
    if (index < 0) return;
    const last = this.missing.pop() as number;
    if (last === id) return;
    this.missing[index] = last;
    this.indexInMissing[last] = index;
  }
}
