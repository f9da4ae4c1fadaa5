import { type Random, seededRandom } from '../model/random.ts';
import { coveringArray } from './arrays/covering-array.ts';
import { consecutiveCover } from './covers/consecutive.ts';
import { gappedCover } from './covers/gapped.ts';
import { starCover } from './covers/star.ts';
import { mostCoveringFirst } from './order.ts';
import { shrink } from './search/shrink.ts';
import type { IndexRow, RowCriterion, SearchEffort, Shape } from './shape.ts';
import { checkRowCount, checkSize, leastRows } from './size.ts';
import { type Follows, randomWalks } from './walks.ts';

export interface RowRequest {
  criterion: RowCriterion | 'random';
  strength: number;
  length: number;
  seed: number;
  /** `quick` covers just as completely, but hardly searches for fewer rows. The default is `full`. */
  effort?: SearchEffort;
}

/**
 * Rows that meet the criterion, those that cover most first. The same request gives the same rows on every machine.
 * Random walks keep to `follows`. Without it, every event follows every other.
 */
export function generateRows<T>(events: readonly T[], request: RowRequest, follows?: Follows<T>): T[][] {
  const { criterion, strength, length, seed, effort = 'full' } = request;
  const shape: Shape = { symbols: events.length, strength, length };
  const least = leastRows(events.length, {
    criterion: criterion === 'random' ? 't-cover' : criterion,
    strength,
    length,
  });
  checkRowCount(least, shape);
  const random = seededRandom(seed);
  if (criterion !== 'random')
    return cover(criterion, shape, effort, random).map((row): T[] => row.map((symbol): T => events[symbol] as T));
  const rounds = Math.ceil(least / events.length);
  checkRowCount(rounds * events.length, shape);
  return randomWalks(follows ?? new Map(events.map((event) => [event, events])), rounds, length, random);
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
