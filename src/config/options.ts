import type { Browser } from 'playwright';
import type { Artifacts } from '../model/artifacts.ts';
import { GuiripError } from '../model/errors.ts';
import type { Finding, Oracle } from '../model/finding.ts';
import type { Shard } from '../model/shard.ts';
import type { Criterion } from '../model/suite.ts';
import type { ConfigInput } from './schema.ts';

/** Names the folder in which a command keeps its progress. It is for the commands, and no export of the library. */
export const KEEP_IN = Symbol('keep in');

/** For the commands too: the run takes pictures and traces of its findings, and puts them in this. */
export const ARTIFACTS = Symbol('dossier');

/** For `guirip/playwright`: the project's own browser, to use in place of launching one. */
export const BROWSER = Symbol('browser');

/** For the commands too: the run does only this part of its job, and leaves that in the folder for `merge`. */
export const SHARD = Symbol('shard');

export type Sharding = Shard & { folder: string };

export interface Progress {
  stage: 'resume' | 'rip' | 'record' | 'check' | 'replay' | 'approve' | 'export' | 'measure' | 'mutate';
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
  /** The addresses of Playwright servers, whose browsers are used in place of this machine's. */
  connect?: string[];
  [SHARD]?: Sharding;
  [KEEP_IN]?: string;
  [BROWSER]?: Browser;
  [ARTIFACTS]?: Artifacts;
  onProgress?: (progress: Progress) => void;
}

/** Without a criterion, the budget is spent in the order that finds most. */
export interface SuiteOptions {
  criterion?: Criterion;
  strength?: number;
  length?: number;
}

/** A strength alone asks for a covering array. */
export function asksForCriterion({ criterion, strength }: SuiteOptions): boolean {
  return Boolean(criterion || strength);
}

export function checkCriterion(criterion: string | undefined, known: readonly string[]): void {
  if (criterion !== undefined && !known.includes(criterion))
    throw new GuiripError('bad-option', `There is no criterion ${criterion}. Choose from ${known.join(', ')}.`);
}
