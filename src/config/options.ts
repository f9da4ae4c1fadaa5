import type { Browser } from '@playwright/test';
import type { StartedBuilds } from '../model/builds.ts';
import { GuiripError } from '../model/errors.ts';
import type { Oracle } from '../model/finding.ts';
import type { Progress, RunEvent } from '../model/run-event.ts';
import type { Shard } from '../model/shard.ts';
import type { Criterion } from '../model/suite.ts';
import type { ConfigInput } from './schema.ts';

/** The config's keys, and what only a flag or a program gives. */
export interface Options extends Omit<ConfigInput, 'oracles'> {
  /** Functions, or paths of modules whose default export is one. */
  oracles?: (Oracle | string)[];
  headed?: boolean;
  /** The addresses of Playwright servers, whose browsers are used in place of this machine's. */
  connect?: string[];
  /** A browser to use in place of launching any. It is left open. It takes one test at a time. */
  browser?: Browser;
  /** The folder to work in, as a command does: for stored files, reports, and progress to resume from. */
  out?: string;
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
  /** Short for listening to the `progress` events. */
  onProgress?: (progress: Progress) => void;
}

export interface ReportOptions {
  /** What `evidence` events hold. With `out` it is `all`, which the reports need. By default there are none. */
  evidence?: 'pictures' | 'all';
  /** From 0 to 1. The reports say so where a run covers less. */
  minCoverage?: number;
  /** The same for the share of the changes that ran. */
  minChangeCoverage?: number;
  /** Words to add to the reports' command lines, such as `['--config', 'staging.yaml']`. */
  commandFlags?: string[];
  /** What `startBuilds` gave. Reports name the builds by it and hide their secrets, and each build's own logs are read. */
  started?: Pick<StartedBuilds, 'base' | 'secrets' | 'hideSecrets' | 'copyOf'>;
}

export interface AimOptions {
  /** With `false`, the builds' code is not compared, and the budget is spread evenly. */
  aim?: boolean;
  /** With `false`, what earlier runs left in `out` of which events run which code is not used. */
  cache?: boolean;
}

export interface ShardOptions {
  /** Does only this part of the job, and leaves it in `out` for `merge`. */
  shard?: Shard;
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
