import type { Blocks, InputRow, RequirementTrace, TreeTest } from './partitions.ts';
import type { ResultSource } from './result-source.ts';
import type { Tolerance } from './state.ts';

/** By the label of an output, what it must show. */
export type Outputs = Record<string, string | number>;

/** A form that the user has described with a table or a tree. */
export interface FormSpec {
  file: string;
  submit: string | undefined;
  /** By field, every value that a row may give it. */
  values: Blocks;
  base: InputRow;
  rows: InputRow[];
  requirements: Record<string, string>;
  tests: TreeTest[];
  simulate: (inputs: InputRow) => Outputs;
  /** The outputs that are read outside the page. */
  sources: ResultSource[];
  locale: string;
  tolerance: Tolerance;
}

export interface TracedTest {
  inputs: InputRow;
  expected: Record<string, string>;
  result: 'passed' | 'failed' | 'not-run';
  /** What was wrong, in words. */
  failures: string[];
}

/** The requirements, and the tests that their numbers stand for. */
export interface Traceability {
  requirements: RequirementTrace[];
  tests: TracedTest[];
}
