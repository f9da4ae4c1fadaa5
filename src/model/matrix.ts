import type { Criterion, Row } from './suite.ts';

/** Says that the start of a row is a test of a suite. */
export interface Tag {
  /** `random` with no group marks the walks from which the suites of each size and length are drawn. */
  criterion: Exclude<Criterion, 'events' | 'prime-paths'>;
  /** Absent where the suite combines all events. */
  group?: string;
  /** Absent for `random`. */
  strength?: number;
  /** How many of the planned row's events make the test. */
  length: number;
}

export interface PlannedTest {
  row: Row;
  tags: Tag[];
}

export interface PoolPlan {
  tests: PlannedTest[];
  /** Sentences that say what is smaller than in the papers. */
  scaledDown: string[];
}

export const CODE_COVERAGES = ['statement', 'decision', 'modified-condition'] as const;

export type CodeCoverage = (typeof CODE_COVERAGES)[number];

/** By id: how many events of `ran` had run when it first happened. 0 is the page load. What never happened is absent. */
export type Positions = Record<string, number>;

export interface MatrixTest extends PlannedTest {
  /** The events of the row that ran, in order. */
  ran: Row;
  /** The steps spent up to each position, the load included: one more than there are events in `ran`. */
  costs: number[];
  reached: Positions;
  killed: Positions;
  /** An item of `modified-condition` is one way in which the conditions of a decision can come out. */
  covered: Record<CodeCoverage, Positions>;
}

export interface MatrixFault {
  id: string;
  label: string;
  /** A user's own seeded build. It has no coverage, so no test is known to reach it. */
  build?: true;
}

/** What each test of a pool found and covered, and when. */
export interface Matrix {
  /** The events that the pool was planned over. */
  events: string[];
  /** Only those that were judged by every test. */
  faults: MatrixFault[];
  /** How many items there are of each kind of coverage. */
  totals: Record<CodeCoverage, number>;
  tests: MatrixTest[];
}
