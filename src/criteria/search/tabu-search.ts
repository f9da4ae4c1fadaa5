import { type Random, randomBelow } from '../../model/random.ts';
import { binomial, digitsOf, tabulate } from '../counting.ts';
import type { Shape } from '../shape.ts';
import type { TupleCounts } from './ledger.ts';
import type { Placement } from './placements.ts';

const TUNING = {
  /** A changed cell stays as it is for this many steps, or up to twice as many. */
  tabuSteps: 2,
  /** Rows times placements looked at in one step. */
  places: 8000,
  /** How many moves get their gain counted, and how much more than the cheapest they may lose. */
  finalists: 8,
  slack: 2,
  /** Added to the loss for each changed cell, so that among equals the smaller change wins. */
  cellCost: 0.25,
  /** Looking up a requirement, and setting up a step, take about as long as looking at this many rows. */
  lookupWork: 3,
  stepWork: 100,
};

interface SearchMove {
  readonly row: number;
  readonly positions: readonly number[];
  readonly loss: number;
}

/** Tabu search: each step writes one missing tuple where that does least harm. */
export class TabuSearch {
  steps = 0;
  /** What the steps have cost, in rows looked at. Unlike the time, it is the same on every machine. */
  work = 0;

  private readonly ledger: TupleCounts;
  private readonly shape: Shape;
  private readonly byContext: readonly Placement[][];
  private readonly random: Random;
  private readonly frozenUntil: Int32Array;
  private readonly workPerCell: number;

  constructor(ledger: TupleCounts, shape: Shape, byContext: readonly Placement[][], random: Random) {
    this.ledger = ledger;
    this.shape = shape;
    this.byContext = byContext;
    this.random = random;
    this.frozenUntil = new Int32Array(ledger.cells.length);
    this.workPerCell = TUNING.lookupWork * binomial(shape.length - 1, shape.strength - 1);
  }

  /** The ledger must have a missing requirement. */
  step(): void {
    const { ledger, shape, byContext, random } = this;
    this.steps++;
    this.work += TUNING.stepWork;
    const id = ledger.missing[randomBelow(ledger.missing.length, random)] as number;
    const tuple = digitsOf(Math.floor(id / byContext.length), shape.symbols, shape.strength);
    const placements = this.sample(byContext[id % byContext.length] as Placement[]);
    const move = this.bestOf(this.cheapMoves(tuple, placements), tuple);
    move?.positions.forEach((position, place): void => {
      const cell = ledger.cellAt(move.row, position);
      if (ledger.cells[cell] === tuple[place]) return;
      ledger.set(move.row, position, tuple[place] as number);
      this.frozenUntil[cell] = this.steps + TUNING.tabuSteps + randomBelow(TUNING.tabuSteps + 1, random);
      this.work += 4 * this.workPerCell;
    });
  }

  private sample(placements: readonly Placement[]): readonly Placement[] {
    const count = Math.ceil(TUNING.places / this.ledger.rowCount);
    if (count >= placements.length) return placements;
    return tabulate(count, (): Placement => placements[randomBelow(placements.length, this.random)] as Placement);
  }

  /** The moves that lose least, by the stakes of the cells that they change. */
  private cheapMoves(tuple: readonly number[], placements: readonly Placement[]): SearchMove[] {
    const { ledger, frozenUntil, steps } = this;
    const { cells, stakes, rowCount } = ledger;
    // A move can make up for a higher loss only by meeting other missing requirements too.
    const slack = Math.min(TUNING.slack, ledger.missing.length - 1);
    const moves: SearchMove[] = [];
    let limit = Number.MAX_VALUE;
    for (const { positions } of placements) {
      const columns = positions.map((position): number => ledger.cellAt(0, position));
      for (let row = 0; row < rowCount; row++) {
        let loss = 0;
        for (let place = 0; place < columns.length && loss <= limit; place++) {
          const cell = (columns[place] as number) + row;
          if (cells[cell] === tuple[place]) continue;
          loss += (frozenUntil[cell] as number) > steps ? Infinity : (stakes[cell] as number) + TUNING.cellCost;
        }
        if (loss > limit) continue;
        limit = Math.min(limit, loss + slack);
        moves.push({ row, positions, loss });
      }
    }
    this.work += placements.length * rowCount + TUNING.lookupWork * moves.length;
    return moves.filter(({ loss }): boolean => loss <= limit);
  }

  private bestOf(moves: readonly SearchMove[], tuple: readonly number[]): SearchMove | undefined {
    if (moves.length <= 1) return moves[0];
    const finalists = moves
      .map((move): SearchMove => ({ ...move, loss: move.loss + this.random() * TUNING.cellCost }))
      .sort((one, other): number => one.loss - other.loss)
      .slice(0, this.ledger.missing.length === 1 ? 1 : TUNING.finalists);
    const balances = finalists.map(
      ({ row, positions, loss }): number => this.ledger.gainOf(row, positions, tuple) - loss,
    );
    this.work += finalists.length * this.workPerCell + 10 * moves.length;
    return finalists[balances.indexOf(Math.max(...balances))];
  }
}
