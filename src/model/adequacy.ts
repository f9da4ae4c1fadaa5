import type { Tally } from './finding.ts';
import type { ROW_CRITERIA } from './suite.ts';

export interface MissingTuple {
  events: string[];
  consecutive?: boolean;
  /** For a covering array: where the events belong, counted from 1. */
  positions?: number[];
  infeasible: boolean;
}

export interface Adequacy extends Tally {
  /** Feasible ones first. */
  missing: MissingTuple[];
}

export type Measures = Record<(typeof ROW_CRITERIA)[number], Adequacy>;

export interface AdequacyReport extends Measures {
  strength: number;
  length: number;
  groups: (Measures & { name: string })[];
  events: Tally;
  /** The EFG's, where there is a model. */
  edges?: Tally;
  /** Where they were asked for, or the suite was made for them. */
  'prime-paths'?: Adequacy;
  /** How many rows ran to their end. */
  rows: { complete: number; total: number };
}
