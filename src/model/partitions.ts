export const INPUT_CRITERIA = [
  'base-choice',
  'multiple-base-choice',
  'pairwise',
  'covering-array',
  'prime-paths',
] as const;

export type InputCriterion = (typeof INPUT_CRITERIA)[number];

/** By partition, one block or value. */
export type InputRow = Record<string, string>;

/** By partition, some of its blocks. */
export type Blocks = Record<string, string[]>;

/** In the rows that match `when`, or in all: each partition of `only` has one of its blocks, and `never` is not matched. */
export interface BlockConstraint {
  when?: Blocks;
  only?: Blocks;
  never?: Blocks;
}

/** A node of a requirement tree. All that it says holds for the leaves below it too. */
export interface Condition {
  when?: InputRow;
  requirements?: string[];
  expect?: Record<string, string>;
  branches?: Condition[];
}

/** What a file of inputs holds. */
export interface InputSpec {
  partitions?: Blocks;
  /** They need not be listed under `partitions` too. */
  invalid?: Blocks;
  /** What a base leaves open is the first valid block that the constraints allow. */
  bases?: InputRow[];
  constraints?: BlockConstraint[];
  /** Texts by id. */
  requirements?: Record<string, string>;
  tree?: Condition[];
}

/** Blocks that no row can hold together, though it can hold any part of them. */
export interface RuledOut {
  blocks: InputRow;
  /** The constraints that together rule it out, counted from 1. */
  constraints: number[];
}

/** A path from the root of a requirement tree to a leaf. */
export interface TreeTest {
  row: InputRow;
  /** By output, its text. */
  expect: Record<string, string>;
  requirements: string[];
}

/** A line of the traceability matrix. */
export interface RequirementTrace {
  requirement: string;
  text: string;
  /** Counted from 1. */
  tests: number[];
  result: 'passed' | 'failed' | 'not-run' | 'no-test';
}

export interface Inputs {
  rows: InputRow[];
  ruledOut: RuledOut[];
  /** For the rows of a tree: what each expects. */
  expected?: Record<string, string>[];
  traceability?: RequirementTrace[];
}

export interface InputOptions {
  /** The default is `covering-array` if there is a strength, else `prime-paths` if there is a tree, else `multiple-base-choice`. */
  criterion?: InputCriterion;
  strength?: number;
  seed?: number;
}
