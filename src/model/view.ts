import type { AvailableAction } from './action.ts';
import type { Observation } from './state.ts';

/** What a tab shows after a load or a step. */
export interface View extends Refused {
  observation: Observation;
  actions: AvailableAction[];
  /** The keys that the step wrote in the browser's storage, and `selection` if it selected text. */
  stored: string[];
  /** Those that it read. */
  read?: string[];
  /** The probes that it ran, where the code has any. */
  probes?: number[];
  /** The `fetch` and XHR calls that it made, each by its method and address. */
  calls?: string[];
  timers?: LongTimers;
  /** The widths at which the page's styles or scripts change its layout. */
  breakpoints?: number[];
  /** Whether the server answered 401, or the step ended on the site that signs users on. */
  denied?: boolean;
  passwordFields?: number;
  asksWho?: boolean;
  /** Whether it is another page than the start address names. */
  isElsewhere?: boolean;
  /** The frames that are shown and out of scope. */
  foreignFrames?: { origin: string; isMain: boolean }[];
}

/** What was stopped in one step. */
export interface Refused {
  /** Why the step's event cannot be tested. */
  blocked?: string;
  /** Writes that a page sends by the way, such as usage counts. Stopping them takes nothing from the event. */
  stoppedAside?: string[];
  /** Those of them that the page can get an answer to. */
  stoppedCalls?: string[];
}

/** The delays of the timers that outlast a step. */
export interface LongTimers {
  /** Of those that it has set. */
  set: number[];
  /** Of those that were running before. */
  running: number[];
}
