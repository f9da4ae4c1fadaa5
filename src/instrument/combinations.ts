import type { AnyNode } from 'acorn';
import { isAndOr, isUnary } from './syntax.ts';

/** Their number can double with every two conditions, and one decision should not outweigh a whole script. */
const MOST_COMBINATIONS = 256;

export interface Combinations {
  count: number;
  /** The conditions, last first. The weights of those that held add up to the number of the combination. */
  weights: Map<AnyNode, number>;
}

/**
 * Numbers the ways in which the conditions of a decision can come out. Of the 2ⁿ rows of its truth table, those that
 * differ only in conditions which short-circuiting skips are one, since no run can tell them apart.
 * Gives nothing for a single condition, or for a decision so large that it is counted as one.
 */
export function combinationsOf(decision: AnyNode, levels: number): Combinations | undefined {
  const weights = new Map<AnyNode, number>();

  /** The ways to the end from this node, given those that follow when it is true and when it is false. */
  function ways(node: AnyNode, ifTrue: number, ifFalse: number, levelsLeft: number): number {
    if (levelsLeft < 0) return Infinity;
    if (isUnary(node, '!')) return ways(node.argument, ifFalse, ifTrue, levelsLeft - 1);
    if (!isAndOr(node)) {
      weights.set(node, ifFalse);
      return ifTrue + ifFalse;
    }
    const byRight = ways(node.right, ifTrue, ifFalse, levelsLeft - 1);
    return node.operator === '&&'
      ? ways(node.left, byRight, ifFalse, levelsLeft - 1)
      : ways(node.left, ifTrue, byRight, levelsLeft - 1);
  }

  const count = ways(decision, 1, 1, levels);
  return weights.size > 1 && count <= MOST_COMBINATIONS ? { count, weights } : undefined;
}
