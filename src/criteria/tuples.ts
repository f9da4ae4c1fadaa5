import { FOREIGN, type IndexRow, type Shape } from './shape.ts';

export type TupleVisitor = (code: number) => void;

/** The code of the tuple at these positions, or -1 if the row ends before them or has a foreign event there. */
export function tupleAt(row: IndexRow, positions: readonly number[], symbols: number): number {
  let code = 0;
  for (const position of positions) {
    const symbol = row[position] ?? FOREIGN;
    if (symbol === FOREIGN) return -1;
    code = code * symbols + symbol;
  }
  return code;
}

/** Visits the tuples that the row holds side by side, once for each place. */
export function visitConsecutive(row: IndexRow, { symbols, strength }: Shape, visit: TupleVisitor): void {
  const prefixes = symbols ** (strength - 1);
  let code = 0;
  let run = 0;
  for (const symbol of row) {
    run = symbol === FOREIGN ? 0 : run + 1;
    code = run === 0 ? 0 : (code % prefixes) * symbols + symbol;
    if (run >= strength) visit(code);
  }
}

/**
 * Visits the tuples that the row holds in order with a gap, once each.
 *
 * Only a tuple's widest placement is looked at: its last event as late as it can be, the others as early.
 * If that has no gap, none has. So a long row costs what it covers, not its number of placements.
 */
export function visitGapped(row: IndexRow, { symbols, strength }: Shape, visit: TupleVisitor): void {
  if (strength === 1) return;
  const previous = row.map((symbol, position): number => (position ? row.lastIndexOf(symbol, position - 1) : -1));
  const isLast = row.map((symbol, position): boolean => symbol !== FOREIGN && !row.includes(symbol, position + 1));

  function extend(code: number, taken: number, first: number, from: number): void {
    if (taken === strength - 1) {
      for (let position = Math.max(from, first + strength); position < row.length; position++) {
        if (isLast[position]) visit(code * symbols + (row[position] as number));
      }
      return;
    }
    for (let position = from; position <= row.length - strength + taken; position++) {
      const symbol = row[position] as number;
      if (symbol === FOREIGN || (previous[position] as number) >= from) continue;
      extend(code * symbols + symbol, taken + 1, taken === 0 ? position : first, position + 1);
    }
  }
  extend(0, 0, 0, 0);
}
