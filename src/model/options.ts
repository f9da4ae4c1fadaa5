import type { ConfigInput } from './config.ts';
import type { Finding, Oracle } from './finding.ts';
import type { Criterion } from './suite.ts';

/** Names the folder in which a command keeps its progress. It is for the commands, and no export of the library. */
export const KEEP_IN = Symbol('keep in');

export interface Progress {
  stage: 'resume' | 'rip' | 'record' | 'check' | 'replay';
  /** Events found while ripping; tests run afterwards. */
  done: number;
  /** What is known to be still to do. */
  queued: number;
  /** What is left of the budget; infinite where there is none. */
  budgetLeftMs: number;
  findings: readonly Finding[];
}

/** The config's keys, and what only a flag or a program gives. */
export interface Options extends Omit<ConfigInput, 'oracles'> {
  /** Functions, or paths of modules whose default export is one. */
  oracles?: (Oracle | string)[];
  headed?: boolean;
  [KEEP_IN]?: string;
  onProgress?: (progress: Progress) => void;
}

/** Without a criterion, the budget is spent in the order that finds most. */
export interface SuiteOptions {
  criterion?: Criterion;
  strength?: number;
  length?: number;
}
