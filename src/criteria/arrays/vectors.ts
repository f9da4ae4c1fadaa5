import { digitsOf, tabulate } from '../counting.ts';
import type { IndexRow } from '../shape.ts';
import type { FiniteField } from './field.ts';

/**
 * For t-1 vectors of dimension t: a normal, whose dot product with a further vector is 0 exactly when all t are
 * linearly dependent. It is the zero vector if they are so already.
 */
export function normalOf(field: FiniteField, vectors: readonly number[][]): number[] {
  const dimension = vectors.length + 1;
  // A basis of what is orthogonal to the vectors so far. Each vector takes one dimension away.
  const basis = tabulate(dimension, (axis): number[] => unitVector(axis, dimension));
  for (const vector of vectors) {
    const index = basis.findIndex((member): boolean => field.dot(member, vector) !== 0);
    if (index < 0) return new Array<number>(dimension).fill(0);
    const [pivot] = basis.splice(index, 1) as [number[]];
    const scale = field.negate(field.invert(field.dot(pivot, vector)));
    for (const member of basis) {
      const factor = field.multiply(scale, field.dot(member, vector));
      for (let axis = 0; factor !== 0 && axis < dimension; axis++) {
        member[axis] = field.add(member[axis] as number, field.multiply(factor, pivot[axis] as number));
      }
    }
  }
  return basis[0] as number[];
}

export function unitVector(axis: number, dimension: number): number[] {
  const vector = new Array<number>(dimension).fill(0);
  vector[axis] = 1;
  return vector;
}

/**
 * A row for each vector that is not zero past its first `skipped` coordinates, or for all if that is 0: its dot
 * products with the columns. Over all vectors, columns that are linearly independent get every tuple.
 */
export function linearRows(field: FiniteField, columns: readonly number[][], skipped: number): IndexRow[] {
  const dimension = (columns[0] as number[]).length;
  const firstCode = skipped === 0 ? 0 : field.order ** skipped;
  return tabulate(field.order ** dimension - firstCode, (index): IndexRow => {
    const vector = digitsOf(firstCode + index, field.order, dimension).reverse();
    return columns.map((column): number => field.dot(vector, column));
  });
}
