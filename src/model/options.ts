import type { ConfigInput } from './config.ts';
import type { Finding, Oracle } from './finding.ts';
import type { Criterion } from './suite.ts';

export interface Progress {
  stage: 'rip' | 'record' | 'check' | 'replay';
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
  /** Without it, writes go only to loopback. */
  writes?: 'allow' | 'block';
  onProgress?: (progress: Progress) => void;
}

/** Without a criterion, the budget is spent in the order that finds most. */
export interface SuiteOptions {
  criterion?: Criterion;
  strength?: number;
  length?: number;
}
