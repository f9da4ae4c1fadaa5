/** The global function that is given the reports. Where there is none, as in a worker, nothing is reported. */
export const HITS_CHANNEL = '__guirip_hits';

/** A report is the script's id and then words, each one of these letters and a number. */
export const LETTERS = {
  reached: 'r',
  /** Implies reached. */
  infected: 'i',
  statement: 's',
  outcome: 'd',
  combination: 'c',
  loopRun: 'l',
  loopLimit: 't',
} as const;

export type HitKind = Exclude<keyof typeof LETTERS, 'loopRun' | 'loopLimit'>;

/** Scripts that do not hold the mutant take `mutant: undefined`, so that their loops are bounded too. */
export type Mode = 'measure' | { mutant: number | undefined; loopLimit: number };

export interface RuntimeSettings {
  script: string;
  mode: Mode;
  /** Above the number of every mutant and probe. */
  size: number;
}

/** What an operator becomes. The mutants of one expression have consecutive numbers, in this order. */
export const BINARY_SWAPS = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '+': ['-'],
  '-': ['+'],
  '*': ['/'],
  '/': ['*'],
  '%': ['*'],
} as const;

export const LOGICAL_SWAPS = { '&&': '||', '||': '&&', '??': '&&' } as const;

export type BinaryOperator = keyof typeof BINARY_SWAPS;
export type LogicalOperator = keyof typeof LOGICAL_SWAPS;

/** What instrumented code calls to choose between the original and a mutant. */
export interface Switches {
  /** Whether the mutant is on. It counts as infected. */
  on(mutant: number): boolean;
  /** Stands for parentheses, which at the start of a line would call the line before. */
  pass(value: unknown): unknown;
  flip(mutant: number, value: boolean): boolean;
  force(mutant: number, forced: boolean, value: unknown): unknown;
  binary(firstMutant: number, operator: BinaryOperator, left: unknown, right: unknown): unknown;
  negate(mutant: number, value: unknown): unknown;
  invert(mutant: number, value: unknown): unknown;
  /** Whether a logical operator evaluates its right side. If not, `left` gives its value. */
  goesOn(mutant: number, operator: LogicalOperator, left: unknown): boolean;
  left(): unknown;
}

export interface Probes {
  ran(statement: number): void;
  chose(outcome: number): void;
  /** The sum of the weights of the conditions that held so far in the current decision. */
  sum(): number;
  /** `sum` is read before the condition is evaluated, since that may await or take other decisions. */
  weigh(weight: number, sum: number, value: unknown): unknown;
  decide(firstOutcome: number, firstCombination: number, isCompound: boolean, value: unknown): unknown;
}

export interface LoopGuard {
  loop(): void;
  /** For a loop that awaits. It can starve the page with no long synchronous run, so its count is never reset. */
  asyncLoop(): void;
}

export type Runtime = Switches & Probes & LoopGuard;
