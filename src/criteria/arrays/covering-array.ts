import { type Random, randomBelow, shuffled } from '../../model/random.ts';
import { range, tabulate } from '../counting.ts';
import type { Effort, Row, Shape } from '../shape.ts';
import { checkRowCount } from '../size.ts';
import { hasOrthogonalArray, orthogonalArray } from './orthogonal.ts';

export function coveringArray(shape: Shape, _effort: Effort, random: Random): Row[] {
  let symbols = shape.symbols;
  while (!hasOrthogonalArray({ ...shape, symbols })) symbols++;
  checkRowCount(symbols ** shape.strength, shape);
  const names = tabulate(shape.length, (): number[] => shuffled(range(shape.symbols), random));
  return shuffled(orthogonalArray({ ...shape, symbols }), random).map(
    (row): Row =>
      row.map((symbol, position): number => names[position]?.[symbol] ?? randomBelow(shape.symbols, random)),
  );
}
