import { digitsOf, tabulate } from '../counting.ts';
import type { IndexRow, Shape } from '../shape.ts';
import { FiniteField, primePowerFactors } from './field.ts';
import { linearRows, unitVector } from './vectors.ts';

/** Whether `orthogonalArray` can build this shape. */
export function hasOrthogonalArray({ symbols, strength, length }: Shape): boolean {
  if (strength === 1 || length <= strength + 1) return true;
  return primePowerFactors(symbols).every((order): boolean => length <= order + (hasNucleus(order, strength) ? 2 : 1));
}

/** Rows that hold each tuple exactly once at every set of positions, so that no covering array is smaller. */
export function orthogonalArray(shape: Shape): IndexRow[] {
  const { symbols, strength, length } = shape;
  if (strength === 1) return tabulate(symbols, (symbol): IndexRow => new Array<number>(length).fill(symbol));
  if (length <= strength + 1) return withCheckDigit(shape);

  // MacNeish's product: a symbol has a digit for each prime power, and each digit follows its own array.
  let rows: IndexRow[] | undefined;
  for (const order of primePowerFactors(symbols)) {
    const factor = bushArray(new FiniteField(order), shape);
    const refine = (high: IndexRow): IndexRow[] =>
      factor.map((low): IndexRow => low.map((digit, position): number => (high[position] as number) * order + digit));
    rows = rows?.flatMap(refine) ?? factor;
  }
  return rows ?? [];
}

/** Every tuple, followed by its sum if there is room: any t of the t+1 symbols determine the last. */
function withCheckDigit({ symbols, strength, length }: Shape): IndexRow[] {
  return tabulate(symbols ** strength, (code): IndexRow => {
    const row = digitsOf(code, symbols, strength);
    if (length > strength) row.push(row.reduce((sum, symbol): number => sum + symbol) % symbols);
    return row;
  });
}

/** Bush: a row is a polynomial of degree below t, and any t of its values and its leading coefficient determine it. */
function bushArray(field: FiniteField, { strength, length }: Shape): IndexRow[] {
  const columns = tabulate(field.order, (point): number[] => field.powers(point, strength));
  columns.push(unitVector(strength - 1, strength));
  if (hasNucleus(field.order, strength)) columns.push(unitVector(1, strength));
  return linearRows(field, columns.slice(0, length), 0);
}

/** In a plane of even order all tangents of a conic meet in one point, which serves as one more column. */
function hasNucleus(order: number, strength: number): boolean {
  return strength === 3 && order % 2 === 0;
}
