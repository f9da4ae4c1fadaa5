import { type Random, randomBelow, seededRandom, shuffled } from '../model/random.ts';
import { coveringArray } from './arrays/covering-array.ts';
import { range, tabulate } from './counting.ts';
import { consecutiveCover } from './covers/consecutive.ts';
import { gappedCover } from './covers/gapped.ts';
import { starCover } from './covers/star.ts';
import { mostCoveringFirst } from './order.ts';
import { shrink } from './search/shrink.ts';
import type { IndexRow, RowCriterion, SearchEffort, Shape } from './shape.ts';
import { checkRowCount, checkSize, leastRows } from './size.ts';

export interface RowRequest {
  criterion: RowCriterion | 'random';
  strength: number;
  length: number;
  seed: number;
  /** `quick` covers just as completely, but hardly searches for fewer rows. The default is `full`. */
  effort?: SearchEffort;
}

/** Rows that meet the criterion, those that cover most first. The same request gives the same rows on every machine. */
export function generateRows<T>(events: readonly T[], request: RowRequest): T[][] {
  const { criterion, strength, length, seed, effort = 'full' } = request;
  const shape: Shape = { symbols: events.length, strength, length };
  const least = leastRows(events.length, {
    criterion: criterion === 'random' ? 't-cover' : criterion,
    strength,
    length,
  });
  checkRowCount(least, shape);
  const random = seededRandom(seed);
  const rows = criterion === 'random' ? randomWalks(least, shape, random) : cover(criterion, shape, effort, random);
  return rows.map((row): T[] => row.map((symbol): T => events[symbol] as T));
}

function cover(criterion: RowCriterion, shape: Shape, effort: SearchEffort, random: Random): IndexRow[] {
  if (shape.symbols === 1) return [new Array<number>(shape.length).fill(0)];
  // No tuple comes twice before the last row, so there are no fewer rows and there is no better order.
  if (criterion === 't-cover') return consecutiveCover(shape, random);

  const tuples = shape.symbols ** shape.strength;
  if (criterion !== 'covering-array') checkSize(tuples, 'tuples to search through', shape);
  const build = { 't-plus-cover': gappedCover, 't-star-cover': starCover, 'covering-array': coveringArray }[criterion];
  const rows = shrink(build(shape, random, effort), criterion, shape, effort, random);
  if (criterion !== 'covering-array') return mostCoveringFirst(rows, criterion, shape, effort);

  // The rows of a good array add nearly the same, and of a perfect one exactly. Ties go to those that make a t-cover.
  const tieOrder = mostCoveringFirst(rows, 't-cover', shape, effort);
  return rows.length === tuples ? tieOrder : mostCoveringFirst(tieOrder, criterion, shape, effort);
}

/** At least `least` walks, in rounds that start once from every event. */
function randomWalks(least: number, shape: Shape, random: Random): IndexRow[] {
  const { symbols, length } = shape;
  const rounds = Math.ceil(least / symbols);
  checkRowCount(rounds * symbols, shape);
  const walkFrom = (start: number): IndexRow =>
    tabulate(length, (position): number => (position === 0 ? start : randomBelow(symbols, random)));
  return range(rounds).flatMap((): IndexRow[] => shuffled(range(symbols), random).map(walkFrom));
}
