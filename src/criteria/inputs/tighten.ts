import { type Random, randomBelow } from '../../model/random.ts';
import type { IndexRow } from '../shape.ts';
import type { InputRules } from './rules.ts';
import type { InputCell } from './space.ts';
import type { BlockTally } from './tally.ts';

/** A few tuples have been searched through long before the work is spent. */
const STEPS_PER_TUPLE = 100;
/** How often a step rewrites a random row, to leave a dead end that no change of one block leads out of. */
const JUMP_CHANCE = 0.002;
/** What a step and a jump cost beside the tuples that they look at, in tuples. */
const STEP_WORK = 30;
const JUMP_WORK_PER_CELL = 50;
const WORK_PER_SOLVER_STEP = 20;

export interface Cover {
  readonly rules: InputRules;
  readonly tally: BlockTally;
  /** What every row holds. */
  readonly pinned: readonly InputCell[];
  readonly random: Random;
}

/**
 * Drops the least needed row and wins back what that lost, again and again. Gives the last complete rows.
 * The work is counted in tuples looked at, which unlike time is the same on every machine.
 */
export function tighten(rows: readonly IndexRow[], cover: Cover, work: number): IndexRow[] {
  const { tally } = cover;
  const search = new WeightedSearch(rows, cover);
  let complete = [...rows];
  while (complete.length > tally.leastRows && search.work + complete.length * tally.sets.length < work) {
    search.dropRow();
    for (let left = STEPS_PER_TUPLE * tally.times.length; left > 0 && search.work < work; left--) {
      if (tally.missing.length === 0) break;
      search.step();
    }
    if (tally.missing.length > 0) break;
    complete = search.rows.map((row): IndexRow => [...row]);
  }
  return complete;
}

/** Each step writes a missing tuple where that does least harm. A tuple weighs more the more often it was missed. */
class WeightedSearch {
  readonly rows: IndexRow[];
  work = 0;

  private readonly cover: Cover;
  private readonly weights: Int32Array;
  private lastChanged: IndexRow | undefined;

  /** The tally must have counted these rows. */
  constructor(rows: readonly IndexRow[], cover: Cover) {
    this.rows = rows.map((row): IndexRow => [...row]);
    this.cover = cover;
    this.weights = new Int32Array(cover.tally.times.length).fill(1);
  }

  dropRow(): void {
    const { tally } = this.cover;
    const stakes = this.rows.map(
      (row): number => tally.tuplesOf(row).filter((id): boolean => tally.times[id] === 1).length,
    );
    const least = stakes.indexOf(stakes.reduce((one, other): number => Math.min(one, other)));
    this.work += this.rows.length * tally.sets.length;
    tally.remove(this.rows.splice(least, 1)[0] as IndexRow);
  }

  step(): void {
    const { tally, random } = this.cover;
    const id = tally.missing[randomBelow(tally.missing.length, random)] as number;
    const cells = tally.cellsOf(id);
    this.work += STEP_WORK + this.rows.length;
    const move = random() < JUMP_CHANCE ? undefined : this.bestMove(cells);
    if (!move || move.balance <= 0) (this.weights[id] as number)++;
    if (!move) this.jump(cells);
    else if (move.balance >= 0) {
      tally.change(move.row, move.cell);
      this.lastChanged = move.row;
    }
  }

  /** Of the rows that lack one block of the tuple, the one that gains most by it. */
  private bestMove(cells: readonly InputCell[]): { row: IndexRow; cell: InputCell; balance: number } | undefined {
    const { tally, rules, random } = this.cover;
    let best: { row: IndexRow; cell: InputCell; balance: number } | undefined;
    let ties = 0;
    for (const row of this.rows) {
      const cell = onlyLacking(row, cells);
      if (!cell) continue;
      this.work += (tally.sets.length * cells.length) / row.length;
      const balance = row === this.lastChanged ? -Infinity : tally.balanceOf(row, cell, this.weights);
      if (best && balance < best.balance) continue;
      if (rules.clusters.length > 0 && !rules.allowsAt(row.with(...cell), cell[0])) continue;
      ties = balance === best?.balance ? ties + 1 : 1;
      if (randomBelow(ties, random) === 0) best = { row, cell, balance };
    }
    return best;
  }

  private jump(cells: readonly InputCell[]): void {
    const { tally, rules, pinned, random } = this.cover;
    const row = this.rows[randomBelow(this.rows.length, random)] as IndexRow;
    const stepsBefore = rules.solver.steps;
    const rewritten = rules.completeLike([...pinned, ...cells], row) as IndexRow;
    for (const cell of rewritten.entries()) if (row[cell[0]] !== cell[1]) tally.change(row, cell);
    this.work += JUMP_WORK_PER_CELL * row.length + WORK_PER_SOLVER_STEP * (rules.solver.steps - stepsBefore);
  }
}

function onlyLacking(row: IndexRow, cells: readonly InputCell[]): InputCell | undefined {
  let lacking: InputCell | undefined;
  for (const cell of cells) {
    if (row[cell[0]] === cell[1]) continue;
    if (lacking) return undefined;
    lacking = cell;
  }
  return lacking;
}
