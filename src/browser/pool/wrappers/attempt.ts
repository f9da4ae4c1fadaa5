import type { Visit, VisitOptions } from '../worker.ts';

/** Runs one test. Each wrapper in this folder takes an attempt and gives an attempt that copes with one more thing. */
export type Attempt<T> = (options: VisitOptions) => Promise<Visit<T>>;

/** How often a wrapper runs a test before it gives up. */
export const MOST_ATTEMPTS = 7;
