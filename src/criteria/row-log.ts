import { getOrCreate } from '../model/collections.ts';
import type { RecordedTest, Row } from '../model/suite.ts';

export type TriedRow = Pick<RecordedTest, 'row' | 'ran' | 'steps'>;

/** What became of one event of a row. */
export interface Outcome {
  ran: boolean;
  /** What recording performed since the row's last event, to enable this one. */
  inserted: Row;
}

const RAN: Outcome = { ran: true, inserted: [] };
const FAILED: Outcome = { ran: false, inserted: [] };

/** The number of the start that has no events. */
const EMPTY = -1;

const costOf = ({ ran, inserted }: Outcome): number => (ran ? inserted.length : Number.POSITIVE_INFINITY);

/** What became of each start of a row. Tests begin clean, so rows that start alike run alike that far. */
export class RowLog {
  /** The events that have failed somewhere, or have had to be enabled. */
  readonly hindered = new Set<string>();
  /** By the number of a start, the outcome of its last event. */
  private readonly outcomes: Outcome[] = [];
  /** By event, the number of each start that it goes on from, and of the longer one. A map for each start would take far more memory. */
  private readonly next = new Map<string, Map<number, number>>();

  enter(test: TriedRow, reaching: ReadonlySet<string>): void {
    let start = EMPTY;
    for (const [index, outcome] of outcomesOf(test, reaching).entries()) {
      const event = test.row[index] as string;
      const longer = getOrCreate(this.next, event, () => new Map<number, number>());
      start = getOrCreate(longer, start, () => this.outcomes.length);
      const known = this.outcomes[start];
      // Repair gets better as the model grows.
      if (!known || costOf(outcome) < costOf(known)) this.outcomes[start] = outcome;
      if (costOf(outcome) > 0) this.hindered.add(event);
    }
  }

  /** One outcome for each of the row's events, as far as some test began like it. */
  along(row: Row): Outcome[] {
    const outcomes: Outcome[] = [];
    let start: number | undefined = EMPTY;
    for (const event of row) {
      start = this.next.get(event)?.get(start);
      if (start === undefined) break;
      outcomes.push(this.outcomes[start] as Outcome);
    }
    return outcomes;
  }

  has(row: Row): boolean {
    return this.along(row).length === row.length;
  }
}

function outcomesOf({ row, ran, steps }: TriedRow, reaching: ReadonlySet<string>): Outcome[] {
  const outcomes: Outcome[] = [];
  let [reached, taken] = [0, 0];
  for (const item of row) {
    if (item !== ran[reached]) {
      outcomes.push(FAILED);
      continue;
    }
    const own = steps.findIndex(({ event }, index): boolean => index >= taken && event === item);
    const before = steps.slice(taken, own);
    // An item that gives a value has no step of its name, and a walk's idle steps enable nothing.
    if (own === -1 || before.some(({ optional }): boolean => optional === true)) break;
    const inserted = before.map(({ event }): string => event).filter((event): boolean => !reaching.has(event));
    outcomes.push(inserted.length > 0 ? { ran: true, inserted } : RAN);
    [reached, taken] = [reached + 1, own + 1];
  }
  return outcomes;
}
