import type { Step } from './action.ts';
import type { ChangeCoverage, CodeChange } from './change.ts';
import type { Traceability } from './form-spec.ts';
import type { SkippedEvent } from './gui.ts';
import type { Observation } from './state.ts';
import type { Mask } from './suite.ts';

/** The gravest first. */
export const FINDING_KINDS = ['crash', 'unreachable', 'state'] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

/** One thing that is wrong after a step. */
export interface Difference {
  kind: FindingKind;
  /** What it is about, in words. */
  widget: string;
  /** Where that stands. Differences in the same place and property are taken for the same one. */
  place: string;
  /** A widget's property, `presence`, `order`, a kind of crash, or a name of an oracle's own. */
  property: string;
  expected?: string;
  actual?: string;
  stack?: string;
}

/**
 * Judges what a build showed after a step, against what the golden build showed. An invariant ignores
 * `expected`. Whatever an oracle objects to in the golden build itself is listed as already there.
 */
export type Oracle = (actual: Observation, expected: Observation) => Difference[];

export interface Finding {
  /** Stable between runs. */
  id: string;
  kind: FindingKind;
  summary: string;
  /** The page, the action and what differs. Absent in format version 1. */
  title?: string;
  /** It is a pure addition or a rewording. */
  isMinor?: true;
  steps: readonly Step[];
  differences: Difference[];
  /** What else is put down to the same cause, each with the shortest steps that were seen to show it. */
  folded?: Folded[];
  /** The changes that its steps run, those of the last step first. */
  changedCode?: CodeChange[];
}

export type Folded = Pick<Finding, 'steps' | 'differences'>;

export interface Verdict {
  findings: Finding[];
  /** Differences that the approvals file has, by the id of their entry. */
  approved?: Finding[];
  /** Differences that did not show again. */
  flaky: Finding[];
  /** Differences that there was no time to confirm. */
  unconfirmed: Finding[];
  /** Crashes and broken invariants that the golden build has too. */
  alreadyThere: Finding[];
  masks: Mask[];
  /** Where the config has a requirement tree. */
  traceability?: Traceability;
  /** Where the code of two builds was compared: in what they differ, as far as the tests have loaded them. */
  changes?: ChangeCoverage[];
}

export interface Tally {
  covered: number;
  total: number;
  /** How many of those not covered were shown to be infeasible. */
  infeasible: number;
}

/** One kind of page that was shown, or that a link was seen to lead to. */
export interface PageCoverage {
  /** Its heading or title, or the words of a link to it. */
  name: string;
  route: string;
  reached: boolean;
  /** Why no test reached it. */
  reason?: string;
}

export interface FormCoverage {
  name: string;
  /** The route of its page. */
  page: string;
  sent: boolean;
  /** Why no test sent it. */
  reason?: string;
}

export interface Result extends Verdict {
  /** `steps` are those of the tests, and absent in format version 1. `events` are all gestures, also those that confirm. */
  stats: { tests: number; steps?: number; events: number; seconds: number };
  /** Counts only the steps that ran. `tuples` is for the criterion that was asked for, `blocks` for input values, and `timing` for timing events. */
  coverage: { events: Tally; pairs: Tally; tuples?: Tally; blocks?: Tally; timing?: Tally };
  /** Format version 1 has neither, and a replay without a model knows no forms. */
  pages?: PageCoverage[];
  forms?: FormCoverage[];
  /** Events that were not tested, each with the reason. */
  skipped: SkippedEvent[];
  /** Whether all that was planned ran within the budget. */
  complete: boolean;
  /** It ended before its budget and its plan did, since the changes were covered. */
  stoppedEarly?: true;
}
