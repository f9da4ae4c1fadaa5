import { binomial, combinations, range, tabulate } from '../counting.ts';
import type { IndexRow, Shape } from '../shape.ts';
import { FiniteField, isPrimePower } from './field.ts';

/** Modulo 11, the rotations of the squares show every pattern of two symbols at any three positions, but one. */
const PALEY_PRIME = 11;

/** The number of rows that `orderedDesignArray` builds, or Infinity where it does not apply. */
export function orderedDesignSize({ symbols, strength, length }: Shape): number {
  if (strength !== 3 || length > Math.min(symbols, PALEY_PRIME) || !isPrimePower(symbols - 1)) return Infinity;
  return symbols * (symbols - 1) * (symbols - 2) + PALEY_PRIME * binomial(symbols, 2);
}

/** A covering array of strength 3 for one symbol more than a prime power. */
export function orderedDesignArray({ symbols, length }: Shape): IndexRow[] {
  return [...distinctTriples(new FiniteField(symbols - 1), length), ...repeatingTriples(symbols, length)];
}

/** The maps x → (ax + b) / (cx + d) take any three points of the projective line to any three, in one way each. */
function distinctTriples(field: FiniteField, length: number): IndexRow[] {
  const { order } = field;
  const infinity = order;
  // Each is x → ax + b, or that after x → 1 / (x + d).
  const inverted = (shift: number): IndexRow =>
    tabulate(length, (point): number => {
      if (point === infinity) return 0;
      const sum = field.add(point, shift);
      return sum === 0 ? infinity : field.invert(sum);
    });
  const rows: IndexRow[] = [];
  for (const points of [range(length), ...tabulate(order, inverted)]) {
    for (let scale = 1; scale < order; scale++) {
      for (let shift = 0; shift < order; shift++) {
        rows.push(points.map((x): number => (x === infinity ? x : field.add(field.multiply(scale, x), shift))));
      }
    }
  }
  return rows;
}

/** Two-symbol rows for each pair. They lack only triples of the symbol on the squares, so each is off them once. */
function repeatingTriples(symbols: number, length: number): IndexRow[] {
  const squares = new Set(tabulate(PALEY_PRIME - 1, (index): number => (index + 1) ** 2 % PALEY_PRIME));
  return combinations(symbols, 2).flatMap((pair): IndexRow[] => {
    const wrapsAround = pair[0] === 0 && pair[1] === symbols - 1;
    const [onSquares, offSquares] = (wrapsAround ? pair.toReversed() : pair) as [number, number];
    const rotation = (turn: number): IndexRow =>
      tabulate(length, (position): number => (squares.has((position + turn) % PALEY_PRIME) ? onSquares : offSquares));
    return tabulate(PALEY_PRIME, rotation);
  });
}
