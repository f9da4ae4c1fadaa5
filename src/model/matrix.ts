import type { Row } from './suite.ts';

/** The kinds of suite that a study compares. */
export const SUITE_KINDS = [
  'steered walks',
  'group pairs',
  'blind array',
  'random walks',
  'short walks',
  '2-covers',
  '3-covers',
  'group arrays',
] as const;

export type SuiteKind = (typeof SUITE_KINDS)[number];

/** These are over the same few groups of events, and differ in strength and position alone. */
export const COVER_KINDS: readonly SuiteKind[] = ['2-covers', '3-covers', 'group arrays'];

export const CODE_COVERAGES = ['statement', 'decision', 'modified-condition'] as const;

export type CodeCoverage = (typeof CODE_COVERAGES)[number];

/** By id: how many events of `ran` had run when it first happened. 0 is the page load. What never happened is absent. */
export type Positions = Record<string, number>;

export interface MatrixTest {
  kind: SuiteKind;
  row: Row;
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
  /** The item of statement coverage that each call of the mutated function hits. */
  entry?: string;
  /** A user's own seeded build. It has no coverage, so no test is known to reach it. */
  build?: true;
}

/** What each test of a pool found and covered, and when. */
export interface Matrix {
  /** The events that may be combined. */
  events: string[];
  /** Only those that were judged by every test. */
  faults: MatrixFault[];
  /** How many items there are of each kind of coverage. */
  totals: Record<CodeCoverage, number>;
  tests: MatrixTest[];
}
