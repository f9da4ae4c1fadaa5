/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** A stretch of a file that the app's authors wrote. `end` is the first position after it. */
export interface SourceRange {
  file: string;
  start: Position;
  end: Position;
}

export interface SourceFile {
  /** What `Place.file` holds: a path with no leading slash. */
  path: string;
  text: string;
}

export type MutationOperator =
  'condition' | 'boundary' | 'equality' | 'logic' | 'arithmetic' | 'update' | 'literal' | 'call' | 'block';

export interface Mutant {
  /** Unique among all scripts, and the same while the script's path, text and chosen parts are. */
  id: string;
  /** The id of its script. */
  script: string;
  /** Its index among the script's mutants, which switches it on. */
  number: number;
  operator: MutationOperator;
  /** As served, so minified where the script is. */
  original: string;
  replacement: string;
  /** Where `original` starts in the script's text. */
  offset: number;
  place: SourceRange;
}

export type MutantStatus = 'Killed' | 'Survived' | 'NoCoverage' | 'Timeout' | 'Pending';

export interface JudgedMutant extends Mutant {
  status: MutantStatus;
  statusReason?: string;
  /** Ids of tests. */
  coveredBy: string[];
  killedBy: string[];
}

/** Names one thing that happened in one script, such as a statement that ran. Unique among all scripts. */
export type Hit = string;

export interface Statement {
  place: SourceRange;
  hit: Hit;
}

export interface Decision {
  place: SourceRange;
  /** True, then false; or the clauses of a `switch`. */
  outcomes: Hit[];
  /** One for each way in which its conditions can come out. A `switch` has none. */
  combinations: Hit[];
}

/** All that can be covered in a script. */
export interface CoverageItems {
  statements: Statement[];
  decisions: Decision[];
}
