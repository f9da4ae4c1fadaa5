import type { MissingTuple } from '../model/adequacy.ts';
import type { Row } from '../model/suite.ts';

type Tuple = Omit<MissingTuple, 'infeasible'>;

/** A tuple is tried against so many unfinished rows, which keeps the time linear. */
const OPEN_ROWS = 64;

/** The shortest row that covers the tuple. `filler` takes the positions that the tuple leaves free. */
export function trialOf({ events, consecutive, positions }: Tuple, filler: string): Row {
  if (!positions) return consecutive ? events : events.toSpliced(1, 0, filler);
  return Array.from({ length: positions.at(-1) ?? 0 }, (_, index) => events[positions.indexOf(index + 1)] ?? filler);
}

/** Packs the tuples into rows of at most `length` events. */
export function rowsCovering(tuples: readonly Tuple[], length: number, filler: string): Row[] {
  const rows: (string | undefined)[][] = [];
  for (const tuple of tuples) {
    const placed = rows.slice(-OPEN_ROWS).some((row) => place(tuple, row, length, filler));
    if (placed) continue;
    const row: (string | undefined)[] = [];
    place(tuple, row, Number.POSITIVE_INFINITY, filler);
    rows.push(row);
  }
  return rows.map((row) => Array.from(row, (event) => event ?? filler));
}

function place(tuple: Tuple, row: (string | undefined)[], length: number, filler: string): boolean {
  const { events, positions } = tuple;
  if (positions) {
    if (positions.some((position, index) => (row[position - 1] ?? events[index]) !== events[index])) return false;
    for (const [index, position] of positions.entries()) row[position - 1] = events[index];
    return true;
  }
  const whole = trialOf(tuple, filler);
  const piece = row.at(-1) === whole[0] ? whole.slice(1) : whole;
  if (row.length + piece.length > length) return false;
  row.push(...piece);
  return true;
}
