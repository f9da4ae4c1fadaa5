import { isEqual } from 'es-toolkit/predicate';
import { Feasibility } from '../../src/criteria/index.ts';
import { shortHash } from '../../src/model/hash.ts';
import { interactionsOf } from '../../src/model/interactions.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';
import { cutShort } from '../record/prefix.ts';

/** What the recorded tests have covered, and what they tried in vain. */
export class CoverageTracker {
  readonly performed = new Set<string>();
  /** Each test's interactions. */
  ran: Row[] = [];
  feasibility: Feasibility;

  private readonly tests: RecordedTest[] = [];
  private reaching: ReadonlySet<string> = new Set();
  private readonly shapes = new Set<string>();
  private readonly starts = new WeakMap<RecordedTest, Row>();

  constructor(private readonly forbidden: readonly Row[] = []) {
    this.feasibility = new Feasibility([], forbidden);
  }

  /** The test's row up to the last state with a set of widgets that no test before it had reached. */
  startToNewState(test: RecordedTest): Row {
    return this.starts.get(test) ?? [];
  }

  /** `reaching` is as the model has it now. Where that has changed, the earlier tests are counted again. */
  enter(tests: readonly RecordedTest[], reaching: ReadonlySet<string>): void {
    if (!isEqual(reaching, this.reaching)) {
      this.reaching = reaching;
      this.ran = this.tests.map((test) => interactionsOf(test, reaching));
      this.feasibility = new Feasibility(this.tests, this.forbidden, reaching);
    }
    for (const test of tests) {
      this.tests.push(test);
      this.ran.push(interactionsOf(test, reaching));
      this.feasibility.enter(test);
      for (const { event } of test.steps) this.performed.add(event);
      const isNew = test.observations.map(({ state }) => {
        const known = this.shapes.size;
        return this.shapes.add(shortHash([...new Set(state.map(({ id }) => id))].join())).size > known;
      });
      this.starts.set(test, cutShort(test, Math.max(0, isNew.lastIndexOf(true))).ran);
    }
  }

  isInfeasible(event: string): boolean {
    return this.feasibility.isInfeasible([event], true);
  }

  /** Cuts the row wherever what is known says that it would fail, so that its later events get a test that runs. */
  feasiblePieces(row: Row): Row[] {
    const pieces: string[][] = [[]];
    for (const event of row.filter((one) => !this.isInfeasible(one))) {
      const piece = pieces.at(-1) ?? [];
      const last = piece.at(-1) ?? '';
      const blocker = piece.findLastIndex((earlier) => this.feasibility.excludes(earlier, event));
      if (piece.length > 0 && this.feasibility.isInfeasible([last, event], true)) pieces.push([event]);
      else if (blocker >= 0) pieces.push([...piece.slice(blocker + 1).slice(-2), event]);
      else piece.push(event);
    }
    return pieces.filter((piece) => piece.length > 1 || (row.length === 1 && piece.length === 1));
  }
}
