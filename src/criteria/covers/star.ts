import { type Random, randomBelow } from '../../model/random.ts';
import { binomial } from '../counting.ts';
import type { IndexRow, SearchEffort, Shape } from '../shape.ts';
import { consecutiveCover } from './consecutive.ts';
import { gappedRows } from './gapped.ts';
import { GappedTally } from './gapped-tally.ts';

/** The swaps end at either bound: how many there are for each tuple, and how many tuples and rows they look at. */
const BUDGETS: Record<SearchEffort, { swapsPerTuple: number; work: number }> = {
  quick: { swapsPerTuple: 4, work: 30_000_000 },
  full: { swapsPerTuple: 200, work: 200_000_000 },
};

/** Short rows leave more than this share of the tuples missing, which a quick search cannot make up. */
const FAR_OFF_SHARE = 0.2;

/** Most swaps gain nothing. A few of those are tried even so, to stir the rows. */
const IDLE_SWAP_SHARE = 0.05;

/** A t-cover, rearranged until it is a t⁺-cover too. What that leaves missing goes into further rows. */
export function starCover(shape: Shape, random: Random, effort: SearchEffort): IndexRow[] {
  const rows = consecutiveCover(shape, random);
  const tally = new GappedTally(shape);
  for (const row of rows) {
    tally.add(row);
    if (tally.missing === 0) return rows;
  }
  const isFarOff = tally.missing > FAR_OFF_SHARE * tally.times.length;
  if (effort === 'full' || !isFarOff) swapTails(rows, tally, shape, effort, random);
  return [...rows, ...gappedRows(tally, shape, random)];
}

/** Two rows that share t-1 events at one place can swap all that follows, and keep every consecutive tuple. */
function swapTails(rows: IndexRow[], tally: GappedTally, shape: Shape, effort: SearchEffort, random: Random): void {
  const { symbols, strength, length } = shape;
  const tuples = symbols ** strength;
  const workPerSwap = 3 * Math.min(binomial(length, strength), tuples) + Math.min(rows.length, tuples / symbols);
  const swaps = Math.min(BUDGETS[effort].work / workPerSwap, BUDGETS[effort].swapsPerTuple * tuples);

  for (let swap = 0; swap < swaps && tally.missing > 0; swap++) {
    const first = randomBelow(rows.length, random);
    const cut = strength + randomBelow(length - strength, random);
    const second = findPartner(rows, first, cut - strength + 1, cut, random);
    if (second === undefined) continue;
    const [one, other] = [rows[first], rows[second]] as [IndexRow, IndexRow];
    const crossed: [IndexRow, IndexRow] = [splice(one, other, cut), splice(other, one, cut)];
    if (!crossed.some((row): boolean => tally.lacksSomeOf(row)) && random() > IDLE_SWAP_SHARE) continue;
    const missingBefore = tally.missing;
    tally.replace([one, other], crossed);
    if (tally.missing > missingBefore) tally.replace(crossed, [one, other]);
    else [rows[first], rows[second]] = crossed;
  }
}

function splice(head: IndexRow, tail: IndexRow, cut: number): IndexRow {
  return head.map((symbol, position): number => (position < cut ? symbol : (tail[position] as number)));
}

/** Another row that agrees with this one from `from` up to `to`. */
function findPartner(rows: IndexRow[], index: number, from: number, to: number, random: Random): number | undefined {
  const row = rows[index] as IndexRow;
  const start = randomBelow(rows.length, random);
  for (let step = 0; step < rows.length; step++) {
    const candidate = (start + step) % rows.length;
    const other = rows[candidate] as IndexRow;
    let position = from;
    while (position < to && other[position] === row[position]) position++;
    if (position === to && candidate !== index) return candidate;
  }
  return undefined;
}
