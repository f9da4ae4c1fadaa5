import { getOrCreate } from '../model/collections.ts';
import type { RecordedTest, Row } from '../model/suite.ts';

export type TriedRow = Pick<RecordedTest, 'row' | 'ran' | 'steps'>;

/** What became of one event of a row. */
export interface Outcome {
  ran: boolean;
  /** What recording performed since the row's last event, to enable this one. */
  inserted: Row;
}

interface RowNode {
  outcome?: Outcome;
  next: Map<string, RowNode>;
}

const costOf = ({ ran, inserted }: Outcome): number => (ran ? inserted.length : Number.POSITIVE_INFINITY);

/** What became of each start of a row. Tests begin clean, so rows that start alike run alike that far. */
export class RowLog {
  /** The events that have failed somewhere, or have had to be enabled. */
  readonly hindered = new Set<string>();
  private readonly root: RowNode = { next: new Map() };

  enter(test: TriedRow, reaching: ReadonlySet<string>): void {
    let branch = this.root;
    for (const [index, outcome] of outcomesOf(test, reaching).entries()) {
      const event = test.row[index] as string;
      branch = getOrCreate(branch.next, event, (): RowNode => ({ next: new Map() }));
      // Repair gets better as the model grows.
      if (!branch.outcome || costOf(outcome) < costOf(branch.outcome)) branch.outcome = outcome;
      if (costOf(outcome) > 0) this.hindered.add(event);
    }
  }

  /** One outcome for each of the row's events, as far as some test began like it. */
  along(row: Row): Outcome[] {
    const outcomes: Outcome[] = [];
    let branch: RowNode | undefined = this.root;
    for (const event of row) {
      branch = branch.next.get(event);
      if (!branch?.outcome) break;
      outcomes.push(branch.outcome);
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
      outcomes.push({ ran: false, inserted: [] });
      continue;
    }
    const own = steps.findIndex(({ event }, index): boolean => index >= taken && event === item);
    const before = steps.slice(taken, own);
    // An item that gives a value has no step of its name, and a walk's idle steps enable nothing.
    if (own === -1 || before.some(({ optional }): boolean => optional === true)) break;
    const inserted = before.map(({ event }): string => event).filter((event): boolean => !reaching.has(event));
    outcomes.push({ ran: true, inserted });
    [reached, taken] = [reached + 1, own + 1];
  }
  return outcomes;
}
