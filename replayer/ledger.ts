import { countUp } from '../src/model/collections.ts';
import type { RecordedTest, Row } from '../src/model/suite.ts';

/** A pair or an event is taken for infeasible when it has failed so often and never run. */
const FAILURES = { pair: 2, event: 3 };

export interface Pair {
  events: [string, string];
  consecutive: boolean;
}

/** What the recorded tests have covered, and what they tried in vain. */
export class Ledger {
  readonly performed = new Set<string>();
  private readonly covered = new Set<string>();
  private readonly failures = new Map<string, number>();
  private readonly shapes = new Set<string>();

  /** How many states with another set of widgets have been reached. */
  get statesReached(): number {
    return this.shapes.size;
  }

  enter({ row, ran, steps, observations }: RecordedTest): void {
    for (const { event } of steps) this.performed.add(event);
    for (const { state } of observations) this.shapes.add([...new Set(state.map(({ id }) => id))].join());
    for (const pair of pairsIn(ran)) this.covered.add(keyOf(pair));
    if (ran.length === row.length) return;
    const missed = [...row.filter((event) => !ran.includes(event)), ...pairsIn(row).map(keyOf)];
    for (const key of new Set(missed)) countUp(this.failures, key);
  }

  isInfeasible(event: string): boolean {
    return !this.performed.has(event) && (this.failures.get(event) ?? 0) >= FAILURES.event;
  }

  /** The pairs of these events, adjacent and apart, that have neither run nor been shown to be infeasible. */
  missingPairs(events: readonly string[]): Pair[] {
    const feasible = events.filter((event) => !this.isInfeasible(event));
    const pairs = [true, false].flatMap((consecutive) =>
      feasible.flatMap((first) => feasible.map((second): Pair => ({ events: [first, second], consecutive }))),
    );
    return pairs.filter(
      (pair) => !this.covered.has(keyOf(pair)) && (this.failures.get(keyOf(pair)) ?? 0) < FAILURES.pair,
    );
  }

  /** How many ordered pairs of these events ran one right after the other. */
  adjacentPairs(events: readonly string[]): number {
    return events.reduce(
      (sum, first) =>
        sum + events.filter((second) => this.covered.has(keyOf({ events: [first, second], consecutive: true }))).length,
      0,
    );
  }
}

function keyOf({ events, consecutive }: Pair): string {
  return events.join(consecutive ? '\n' : '\n\n');
}

function pairsIn(row: Row): Pair[] {
  return row.flatMap((first, index) =>
    row.slice(index + 1).map((second, gap): Pair => ({ events: [first, second], consecutive: gap === 0 })),
  );
}
