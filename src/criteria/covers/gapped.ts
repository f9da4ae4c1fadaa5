import { type Random, randomBelow, shuffled } from '../../model/random.ts';
import { digitsOf, range, tabulate } from '../counting.ts';
import type { IndexRow, Shape } from '../shape.ts';
import { GappedTally } from './gapped-tally.ts';

export function gappedCover(shape: Shape, random: Random): IndexRow[] {
  return gappedRows(new GappedTally(shape), shape, random);
}

/** Greedy rows that hold, with a gap, every tuple that the tally lacks. They are added to it as they are made. */
export function gappedRows(tally: GappedTally, shape: Shape, random: Random): IndexRow[] {
  const { times } = tally;
  const missing: number[] = [];
  for (let code = 0; code < times.length; code++) if (times[code] === 0) missing.push(code);
  const rows: IndexRow[] = [];
  for (const code of shuffled(missing, random)) {
    if (times[code] !== 0) continue;
    const row = growRow(digitsOf(code, shape.symbols, shape.strength), times, shape, random);
    tally.add(row);
    rows.push(row);
  }
  return rows;
}

/** Starts with all but the last event of a missing tuple, ends with that event, and fills the gap greedily. */
function growRow(tuple: readonly number[], times: Int32Array, shape: Shape, random: Random): IndexRow {
  const { symbols, strength, length } = shape;
  const row: IndexRow = [];
  /** By size, the codes of the shorter tuples that the row holds so far. */
  const held = tabulate(strength, (size): Set<number> => new Set(size === 0 ? [0] : []));
  /** By symbol, how many missing tuples it would complete. */
  const gains = new Int32Array(symbols);
  const newestFirst = range(strength - 1).reverse();

  function append(symbol: number): void {
    row.push(symbol);
    gains[symbol] = 0;
    for (const size of newestFirst) {
      const longer = held[size + 1] as Set<number>;
      for (const shorter of held[size] as Set<number>) {
        const code = shorter * symbols + symbol;
        if (size === strength - 2 && !longer.has(code)) countEndings(code);
        longer.add(code);
      }
    }
  }

  function countEndings(prefix: number): void {
    for (let symbol = 0; symbol < symbols; symbol++) {
      if (times[prefix * symbols + symbol] === 0) (gains[symbol] as number)++;
    }
  }

  for (const symbol of tuple.slice(0, -1)) append(symbol);
  while (row.length < length - 1) append(indexOfLargest(gains, random));
  row.push(tuple.at(-1) as number);
  return row;
}

function indexOfLargest(values: Int32Array, random: Random): number {
  const start = randomBelow(values.length, random);
  let best = start;
  for (let step = 1; step < values.length; step++) {
    const index = (start + step) % values.length;
    if ((values[index] as number) > (values[best] as number)) best = index;
  }
  return best;
}
