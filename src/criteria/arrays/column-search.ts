import { type Random, randomBelow } from '../../model/random.ts';
import { combinations, tabulate } from '../counting.ts';
import type { Shape } from '../shape.ts';
import type { FiniteField } from './field.ts';
import { normalOf } from './vectors.ts';

/** A column has a vector in each layer. All of them begin with the same `shared` coordinates. */
export interface ColumnShape {
  readonly layers: number;
  readonly shared: number;
}

type Column = number[][];

/** Counts a column's faults, and may stop once they pass the limit. */
type FaultCounter = (column: Column, limit: number) => number;

const TRIALS_PER_VISIT = 200;
/** The chance of taking a column with one more fault. */
const UPHILL_CHANCE = 0.02;

/**
 * Looks for columns without a fault: a set of t that are dependent in every layer. Each column is fitted to those
 * before it, and then, in turn and at most `revisits` times in all, to all the others.
 */
export function findColumns(
  field: FiniteField,
  { strength, length }: Shape,
  layout: ColumnShape,
  revisits: number,
  random: Random,
): Column[] | undefined {
  const columns: Column[] = [];
  let faults = 0;
  for (let visit = 0; visit < length || (faults > 0 && visit < length + revisits); visit++) {
    const index = visit % length;
    const countFaults = faultCounter(field, columns.toSpliced(index, 1), strength);
    let column = columns[index] ?? randomColumn(field, strength, layout, random);
    let own = countFaults(column, Infinity);
    if (visit >= length) faults -= own;
    for (let trial = 0; trial < TRIALS_PER_VISIT && own > 0; trial++) {
      const changed = mutated(column, field, layout, random);
      const limit = random() < UPHILL_CHANCE ? own + 1 : own;
      const count = countFaults(changed, limit);
      if (count <= limit) [column, own] = [changed, count];
    }
    columns[index] = column;
    faults += own;
  }
  return faults === 0 ? columns : undefined;
}

/** The other columns stay put during a visit, so a set's test is one dot product with a normal that is kept. */
function faultCounter(field: FiniteField, others: readonly Column[], strength: number): FaultCounter {
  const sets = others.length < strength - 1 ? [] : combinations(others.length, strength - 1);
  const normals = sets.map((): number[][] => []);

  function normalIn(set: number, layer: number): number[] {
    const known = normals[set] as number[][];
    known[layer] ??= normalOf(
      field,
      (sets[set] as number[]).map((other): number[] => others[other]?.[layer] as number[]),
    );
    return known[layer];
  }

  return (column: Column, limit: number): number => {
    let faults = 0;
    for (let set = 0; set < sets.length && faults <= limit; set++) {
      let layer = 0;
      while (layer < column.length && field.dot(normalIn(set, layer), column[layer] as number[]) === 0) layer++;
      if (layer === column.length) faults++;
    }
    return faults;
  };
}

function randomColumn(
  { order }: FiniteField,
  strength: number,
  { layers, shared }: ColumnShape,
  random: Random,
): Column {
  const start = tabulate(shared, (axis): number => (axis === 0 ? 1 : randomBelow(order, random)));
  return tabulate(layers, (): number[] =>
    tabulate(strength, (axis): number => start[axis] ?? randomBelow(order, random)),
  );
}

/** A copy with one coordinate drawn afresh, or by chance a few. */
function mutated(column: Column, { order }: FiniteField, { layers, shared }: ColumnShape, random: Random): Column {
  const copy = column.map((vector): number[] => [...vector]);
  do {
    const vector = copy[randomBelow(layers, random)] as number[];
    const axis = randomBelow(vector.length, random);
    const value = randomBelow(order, random);
    for (const changing of axis < shared ? copy : [vector]) changing[axis] = value;
  } while (random() < 0.5);
  return copy;
}
