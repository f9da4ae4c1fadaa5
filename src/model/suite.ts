import { maxBy } from 'es-toolkit/array';
import type { Step } from './action.ts';
import { groupBy } from './collections.ts';
import { DOES_NOT_APPLY } from './disruption.ts';
import type { Shot } from './evidence.ts';
import type { Observation } from './state.ts';
import type { RecordingSettings, SnapshotSettings } from './stored-settings.ts';

/** Those that ask for tuples of events. */
export const ROW_CRITERIA = ['t-cover', 't-plus-cover', 't-star-cover', 'covering-array'] as const;
export const CRITERIA = ['events', 'smoke', 'prime-paths', ...ROW_CRITERIA, 'random'] as const;

export type Criterion = (typeof CRITERIA)[number];

export const DEFAULT_LENGTH = 10;
export const DEFAULT_STRENGTH = 2;

/** An abstract test: events, with nothing yet to enable or reach them. */
export type Row = readonly string[];

export interface Suite {
  /** What the rows were made to cover. Recording then covers anew what an infeasible row loses. */
  criterion?: Criterion;
  strength?: number;
  rows: Row[];
}

/** What a build did with some steps. */
export interface Trace {
  steps: readonly Step[];
  /** One for the load, then one for each step that ran. */
  observations: readonly Observation[];
  /** Why the next step could not be taken, where one could not. */
  stuck?: string;
  /** With a recorded backend: what the API answered, in the order of the requests. */
  replies?: readonly Reply[];
}

export interface Reply {
  /** The method and the address. */
  request: string;
  /** A hash of the request's body. */
  sent?: string;
  status: number;
  headers: Record<string, string>;
  body: string;
  /** The body is no text, and is held in Base64. */
  binary?: true;
}

export interface RecordedTest extends Trace {
  row: Row;
  /** The events of the row that ran, in order. Others may have run between them, so coverage goes by the steps. */
  ran: Row;
}

/** A difference that is not reported, because the golden build shows it against itself. */
export interface Mask {
  place: string;
  property: string;
  /** The words on either side of the part that varies; an empty one is the value's start or end. */
  between: [string, string];
  /** A `code` is a number, a time or an id. */
  varies: 'code' | 'words';
  /** A golden value with the part that varies marked. */
  example: string;
  /** The value comes from the page's seeded random numbers. It is masked only for a build that draws others. */
  chance?: true;
}

/** The golden build's behaviour. */
export interface Recording {
  seed: number;
  /** Absent in format version 1. */
  settings?: RecordingSettings;
  /** Polls and streams, which no step waits for. */
  background: string[];
  /** The structural events, which take no position in a tuple. Absent in format version 1. */
  reaching?: string[];
  masks: Mask[];
  tests: RecordedTest[];
}

/** One state of a build, just after it loaded. */
export interface Snapshot {
  /** Absent in format version 1. */
  settings?: SnapshotSettings;
  masks: Mask[];
  observation: Observation;
  /** Its boxes are those of the state's widgets, from the one after the page on. */
  picture?: Shot;
}

/** The length that a suite was made with: that of the rows which hold most of its events. A user may have added others. */
export function lengthOf({ rows }: Pick<Suite, 'rows'>): number {
  const byLength = [...groupBy(rows, (row) => row.length)];
  return maxBy(byLength, ([length, some]) => length * some.length)?.[0] ?? 0;
}

export function stepsIn(tests: readonly Trace[]): number {
  return tests.reduce((sum, { steps }) => sum + steps.length, 0);
}

/** Why a step was not taken, and no fault: which controls an open menu lies over depends on paddings and fonts. */
export const UNDER_MENU = 'is under an open menu';

/** The same: which rows beyond its view a virtual list has drawn depends on their height. */
export const ROW_NOT_DRAWN = 'is in a row that is not drawn';

/** Whether the reason why a step was not taken says nothing against the build. */
export function isExcuse(reason: string): boolean {
  return [UNDER_MENU, ROW_NOT_DRAWN, DOES_NOT_APPLY].includes(reason);
}

/** Tests as they are recorded, a round at a time. */
export type Batches = AsyncGenerator<RecordedTest[], undefined>;
