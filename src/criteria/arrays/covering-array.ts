import { type Random, randomBelow, shuffled } from '../../model/random.ts';
import { range, tabulate } from '../counting.ts';
import type { IndexRow, SearchEffort, Shape } from '../shape.ts';
import { checkRowCount } from '../size.ts';
import { hashFamilyArray } from './hash-family.ts';
import { orderedDesignArray, orderedDesignSize } from './ordered-design.ts';
import { hasOrthogonalArray, orthogonalArray } from './orthogonal.ts';

/** The smallest covering array that a construction gives, for these symbols or for a few more. */
export function coveringArray(shape: Shape, random: Random, effort: SearchEffort): IndexRow[] {
  return shuffled(renameSymbols(construct(shape, effort, random), shape, random), random);
}

function construct(shape: Shape, effort: SearchEffort, random: Random): IndexRow[] {
  if (hasOrthogonalArray(shape)) return orthogonalArray(shape);

  let symbols = Math.max(shape.symbols, shape.length - 2);
  while (!hasOrthogonalArray({ ...shape, symbols })) symbols++;
  const orthogonalSize = symbols ** shape.strength;
  const size = Math.min(orthogonalSize, orderedDesignSize(shape));
  const layered = hashFamilyArray(shape, size, effort, random);
  if (layered) return layered;
  checkRowCount(size, shape);
  return size < orthogonalSize ? orderedDesignArray(shape) : orthogonalArray({ ...shape, symbols });
}

/**
 * Algebraic rows are regular (one repeats a single event throughout), so each column gets names of its own.
 * A surplus symbol is needed for nothing, and becomes any other.
 */
function renameSymbols(rows: IndexRow[], { symbols, length }: Shape, random: Random): IndexRow[] {
  const names = tabulate(length, (): number[] => shuffled(range(symbols), random));
  return rows.map(
    (row): IndexRow => row.map((symbol, position): number => names[position]?.[symbol] ?? randomBelow(symbols, random)),
  );
}
