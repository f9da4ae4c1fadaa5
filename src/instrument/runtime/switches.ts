import type { ReportChannel } from './channel.ts';
import { BINARY_SWAPS, type BinaryOperator, LOGICAL_SWAPS, type Mode, type Switches } from './protocol.ts';

/**
 * The operands may be of any type, and are called numbers only so that the compiler allows the operators.
 * Engines inline a `switch`, which they cannot do with a table of functions.
 */
function apply(operator: BinaryOperator, left: number, right: number): unknown {
  switch (operator) {
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return left / right;
    case '%':
      return left % right;
  }
}

const isSame = Object.is;

/** Whether an operator can be tried on it with no code of the app run and nothing thrown. */
function isInert(value: unknown): boolean {
  const type = typeof value;
  return type === 'number' || type === 'string' || type === 'boolean' || type === 'undefined' || value === null;
}

export function createSwitches(mode: Mode, channel: ReportChannel): Switches {
  const isMeasuring = mode === 'measure';
  const active = isMeasuring ? -1 : (mode.mutant ?? -1);
  const reached = channel.recorder('reached');
  const infected = channel.recorder('infected');
  let lastLeft: unknown;

  function on(mutant: number, differs = true): boolean {
    if (!isMeasuring) return mutant === active;
    if (differs) infected(mutant);
    else reached(mutant);
    return false;
  }

  function binary(firstMutant: number, operator: BinaryOperator, left: number, right: number): unknown {
    if (isMeasuring || active === firstMutant || active === firstMutant + 1) {
      const swaps = BINARY_SWAPS[operator];
      const canTry = isInert(left) && isInert(right);
      for (let index = 0; index < swaps.length; index++) {
        const swap = swaps[index] as BinaryOperator;
        const differs = !canTry || !isSame(apply(swap, left, right), apply(operator, left, right));
        if (on(firstMutant + index, differs)) return apply(swap, left, right);
      }
    }
    return apply(operator, left, right);
  }

  return {
    on,
    binary,
    pass: (value) => value,
    flip: (mutant, value) => (on(mutant) ? !value : value),
    force: (mutant, forced, value) => (on(mutant, !value === forced) ? forced : value),
    negate: (mutant, value) => (on(mutant) ? -(value as number) : value),
    invert: (mutant, value) => (on(mutant, value !== 1) ? 1 / (value as number) : value),
    goesOn(mutant, operator, left) {
      lastLeft = left;
      const used = on(mutant) ? LOGICAL_SWAPS[operator] : operator;
      if (used === '??') return left === null || left === undefined;
      return used === '&&' ? !!left : !left;
    },
    left: () => lastLeft,
  };
}
