import { binomial, combinations } from './counting.ts';
import type { IndexRow, RowCriterion, Shape } from './shape.ts';
import { checkSize } from './size.ts';
import { type TupleVisitor, tupleAt, visitConsecutive, visitGapped } from './tuples.ts';

/** One way in which a criterion wants every tuple to occur. */
export interface EventContext {
  readonly consecutive: boolean;
  /** Only a covering array asks for particular positions. */
  readonly positions?: readonly number[];
}

/** A criterion requires each tuple in each of its contexts. A requirement's id is `code * contexts.length + context`. */
export interface Requirements {
  readonly contexts: readonly EventContext[];
  readonly total: number;
  /** Visits the ids that a row meets, some perhaps twice. */
  visitMet(row: IndexRow, visit: TupleVisitor): void;
}

function contextCount(criterion: RowCriterion, { strength, length }: Shape): number {
  if (criterion === 'covering-array') return binomial(length, strength);
  return criterion === 't-star-cover' ? 2 : 1;
}

export function requirementCount(criterion: RowCriterion, shape: Shape): number {
  return shape.symbols ** shape.strength * contextCount(criterion, shape);
}

export function requirementsOf(criterion: RowCriterion, shape: Shape): Requirements {
  const total = requirementCount(criterion, shape);
  switch (criterion) {
    case 't-cover':
      return {
        contexts: [{ consecutive: true }],
        total,
        visitMet: (row: IndexRow, visit: TupleVisitor): void => visitConsecutive(row, shape, visit),
      };
    case 't-plus-cover':
      return {
        contexts: [{ consecutive: false }],
        total,
        visitMet: (row: IndexRow, visit: TupleVisitor): void => visitGapped(row, shape, visit),
      };
    case 't-star-cover':
      return {
        contexts: [{ consecutive: true }, { consecutive: false }],
        total,
        visitMet(row: IndexRow, visit: TupleVisitor): void {
          visitConsecutive(row, shape, (code): void => visit(2 * code));
          visitGapped(row, shape, (code): void => visit(2 * code + 1));
        },
      };
    case 'covering-array':
      return positionalRequirements(shape, total);
  }
}

function positionalRequirements(shape: Shape, total: number): Requirements {
  const sets = positionSets(shape);
  return {
    contexts: sets.map((positions): EventContext => ({ consecutive: isConsecutive(positions), positions })),
    total,
    visitMet(row: IndexRow, visit: TupleVisitor): void {
      for (let context = 0; context < sets.length; context++) {
        const code = tupleAt(row, sets[context] as number[], shape.symbols);
        if (code >= 0) visit(code * sets.length + context);
      }
    },
  };
}

export function positionSets(shape: Shape): number[][] {
  checkSize(binomial(shape.length, shape.strength), 'sets of positions', shape);
  return combinations(shape.length, shape.strength);
}

export function isConsecutive(positions: readonly number[]): boolean {
  return (positions.at(-1) as number) - (positions[0] as number) === positions.length - 1;
}
