import { condition } from './conditions.ts';
import { literal } from './literals.ts';
import type { Mutator } from './mutation.ts';
import { assignment, equality, logic, negation, orderAndArithmetic, update } from './operators.ts';
import { arrowBody, block, call } from './removals.ts';

/** Innermost switch first: those that take an expression apart come before those that wrap it whole. */
export const MUTATORS: readonly Mutator[] = [
  orderAndArithmetic,
  logic,
  equality,
  negation,
  update,
  assignment,
  literal,
  call,
  condition,
  block,
  arrowBody,
];
