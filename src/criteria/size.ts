import { GuiripError } from '../model/errors.ts';
import { binomial } from './counting.ts';
import { checkCoverable, type RowCriterion, type Shape } from './shape.ts';

/** The most that is held in memory, by what is counted. */
const LIMITS = {
  'events in its rows': 10_000_000,
  tuples: 2 ** 24,
  'tuples to search through': 2_000_000,
  'sets of positions': 1_000_000,
  'requirements to measure': 2 ** 30,
  'requirements to keep': 2 ** 26,
};

/** No suite that meets the criterion has fewer rows: the tuples, over the most that one row can hold. */
export function leastRows(
  eventCount: number,
  { criterion, strength, length }: { criterion: RowCriterion; strength: number; length: number },
): number {
  checkCoverable(criterion, { symbols: eventCount, strength, length });
  const consecutive = length - strength + 1;
  const gapped = binomial(length, strength) - consecutive;
  const tuplesPerRow = {
    't-cover': consecutive,
    't-plus-cover': gapped,
    't-star-cover': Math.min(consecutive, gapped),
    'covering-array': 1,
  }[criterion];
  const tuples = eventCount ** strength;
  return tuples === Infinity ? tuples : Math.max(1, Math.ceil(tuples / tuplesPerRow));
}

export function checkSize(amount: number, unit: keyof typeof LIMITS, shape: Shape): void {
  if (amount > LIMITS[unit]) throw tooLarge(`${inWords(amount)} ${unit}`, LIMITS[unit], shape);
}

export function checkRowCount(rows: number, shape: Shape): void {
  const limit = LIMITS['events in its rows'];
  const events = rows * shape.length;
  if (events > limit) throw tooLarge(`${inWords(rows)} rows or more, ${inWords(events)} events in all`, limit, shape);
}

function tooLarge(size: string, limit: number, { symbols, strength, length }: Shape): GuiripError {
  return new GuiripError(
    'too-large',
    `Strength ${strength} over ${symbols} events at length ${length} would take ${size}, and the limit is ${inWords(limit)}. Lower the strength, the number of events or the length.`,
  );
}

function inWords(amount: number): string {
  if (amount === Infinity) return 'over 1e+308';
  // Not `toLocaleString`, whose first call loads locale data for longer than a small suite takes to build.
  return amount < 1e15 ? String(amount).replace(/\B(?=(\d{3})+$)/g, ',') : amount.toExponential(1);
}
