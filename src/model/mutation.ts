import type { CodeCoverage } from './matrix.ts';
import type { CoverageItems, Hit, JudgedMutant, SourceFile, SourceRange } from './mutant.ts';

export interface MutantCounts {
  total: number;
  /** Those that some test reaches. */
  covered: number;
  /** Those among the covered that were judged within the budget. */
  judged: number;
  /** Those that timed out are among them. */
  killed: number;
  timedOut: number;
  /** Survivors whose value never differed from the original's: possibly equivalent. */
  uninfected: number;
}

/** Shares from 0 to 1, or null where nothing was judged. From a sample they are estimates. */
export interface Scores {
  /** Of all mutants. */
  raw: number | null;
  /** Of the covered ones. */
  normalized: number | null;
  /** For a sample, the 95% interval of the normalized score. */
  interval?: { low: number; high: number };
}

export interface SeededBuild {
  target: string;
  /** Absent where the budget did not reach it. */
  killedBy?: string[];
}

/** How well a suite finds seeded faults. */
export interface Mutation {
  mutants: JudgedMutant[];
  counts: MutantCounts;
  score: Scores;
  seeded: SeededBuild[];
  coverage: Record<CodeCoverage, { covered: number; total: number }>;
  unparsable: { place: SourceRange; message: string }[];
  /** The paths of the scripts that were not mutated. */
  leftOut: string[];
  tests: { id: string; name: string; hits: ReadonlySet<Hit> }[];
  scripts: CoverageItems[];
  files: SourceFile[];
  stats: { tests: number; events: number; seconds: number };
}
