import { Feasibility } from '../../src/criteria/index.ts';
import { countUp } from '../../src/model/collections.ts';
import { shortHash } from '../../src/model/hash.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';
import { cutShort } from '../record/prefix.ts';

/** An event that has failed so often after another, and never run after it, is kept apart from it. */
const FAILURES = 2;

/** What the recorded tests have covered, and what they tried in vain. */
export class CoverageTracker {
  readonly performed = new Set<string>();
  readonly ran: Row[] = [];

  readonly feasibility: Feasibility;
  private readonly failed = new Set<string>();
  private readonly failuresAfter = new Map<string, number>();
  private readonly shapes = new Set<string>();
  private readonly starts = new WeakMap<RecordedTest, Row>();

  constructor(forbidden: readonly Row[] = []) {
    this.feasibility = new Feasibility([], forbidden);
  }

  /** The test's row up to the last state with a set of widgets that no test before it had reached. */
  startToNewState(test: RecordedTest): Row {
    return this.starts.get(test) ?? [];
  }

  enter(test: RecordedTest): void {
    const { row, ran, steps, observations } = test;
    this.ran.push(ran);

    this.feasibility.enter(test);
    for (const { event } of steps) this.performed.add(event);
    const isNew = observations.map(({ state }) => {
      const known = this.shapes.size;
      return this.shapes.add(shortHash([...new Set(state.map(({ id }) => id))].join())).size > known;
    });
    this.starts.set(test, cutShort(test, Math.max(0, isNew.lastIndexOf(true))).ran);
    let reached = 0;
    for (const event of row) {
      if (event === ran[reached]) reached++;
      else {
        this.failed.add(event);
        for (const earlier of new Set(ran.slice(0, reached))) countUp(this.failuresAfter, `${earlier}\n${event}`);
      }
    }
  }

  isInfeasible(event: string): boolean {
    return this.feasibility.isInfeasible([event], true);
  }

  /** An event to put between others: one that has never failed, and is not known to stand in another's way. */
  fillerAmong(events: readonly string[]): string | undefined {
    const harmless = (event: string): boolean =>
      !this.failed.has(event) && [...this.failed].every((other) => !this.excludes(event, other));
    return events.find(harmless) ?? events[0];
  }

  /** Cuts the row wherever what is known says that it would fail, so that its later events get a test that runs. */
  feasiblePieces(row: Row): Row[] {
    const pieces: string[][] = [[]];
    for (const event of row.filter((one) => !this.isInfeasible(one))) {
      const piece = pieces.at(-1) ?? [];
      const last = piece.at(-1) ?? '';
      const blocker = piece.findLastIndex((earlier) => this.excludes(earlier, event));
      if (piece.length > 0 && this.feasibility.isInfeasible([last, event], true)) pieces.push([event]);
      else if (blocker >= 0) pieces.push([...piece.slice(blocker + 1).slice(-2), event]);
      else piece.push(event);
    }
    return pieces.filter((piece) => piece.length > 1 || (row.length === 1 && piece.length === 1));
  }

  private excludes(earlier: string, later: string): boolean {
    const { feasibility } = this;
    const pair = [earlier, later];
    if (feasibility.hasRun(pair, true) || feasibility.hasRun(pair, false)) return false;
    return (this.failuresAfter.get(pair.join('\n')) ?? 0) >= FAILURES || feasibility.isInfeasible(pair, false);
  }
}
