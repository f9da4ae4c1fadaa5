import { COVER_KINDS, SUITE_KINDS, type SuiteKind } from '../../model/matrix.ts';
import { LOAD_STEPS } from '../../model/shard.ts';
import { WALKS } from './plan.ts';

const STEPS_IN_ROUND = WALKS.longest + LOAD_STEPS;

/** A row to record, or the steps of a test that is recorded already. */
export interface Turn {
  kind: SuiteKind;
  /** Its place among those of its kind. */
  index: number;
}

/** Gives the kinds of suite equal steps, round by round, so that the pool is fair wherever the budget ends it. */
export class StepShares {
  private readonly accounts = SUITE_KINDS.map((kind) => ({ kind, begun: 0, steps: 0 }));
  private allowed = 0;

  constructor(
    private readonly tests: Record<SuiteKind, readonly { length: number }[]>,
    private readonly mostSteps: number,
  ) {}

  /** The tests of the next round. There are none once every kind has had its steps or run out of tests. */
  next(): Turn[] {
    const round: Turn[] = [];
    while (round.length === 0 && this.allowed < this.mostSteps) {
      this.allowed += STEPS_IN_ROUND;
      for (const account of this.accounts) {
        const { kind } = account;
        for (let steps = account.steps; steps < this.allowed; ) {
          const test = this.tests[kind][account.begun];
          if (!test) break;
          round.push({ kind, index: account.begun++ });
          steps += LOAD_STEPS + test.length;
        }
      }
    }
    return round;
  }

  /** Whether the row is of a group that some of the covers have not finished. Part of a cover has no strength. */
  isOfUnfinishedGroup({ kind, index }: Turn, groupEnds: readonly number[]): boolean {
    const covers = this.accounts.filter((account) => COVER_KINDS.includes(account.kind));
    const finished = groupEnds.findLast((end) => covers.every(({ begun }) => begun >= end)) ?? 0;
    return COVER_KINDS.includes(kind) && index >= finished;
  }

  /** Recording adds steps to a row and drops events, so a test's cost is known only afterwards. */
  charge(kind: SuiteKind, steps: number): void {
    for (const account of this.accounts) if (account.kind === kind) account.steps += LOAD_STEPS + steps;
  }
}
