import type { Shots } from './evidence.ts';
import type { Finding } from './finding.ts';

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

/** What a library call tells while it runs. */
export type RunEvent =
  | { type: 'progress'; progress: Progress }
  /** Once for each id. A later finding may fold this one in, so the result has the last word. */
  | { type: 'finding'; finding: Finding }
  /** `spec` is the source of a Playwright spec, and `trace` a Playwright trace as a zip file. */
  | { type: 'evidence'; finding: Finding; shots: Shots; spec?: string; trace?: Uint8Array }
  /** A stored file was used, kept or backed up. */
  | { type: 'note'; message: string };
