import { uniq } from 'es-toolkit/array';
import type { Result } from '../model/finding.ts';
import { counted } from '../model/text.ts';
import { percent, percentOfFeasible, printable } from './words.ts';

/** The share of the events that a run must perform to pass. Most apps have a few that none performs, such as a logout. */
const LEAST_SHARE_TO_PASS = 0.9;

export interface TestedRun extends Pick<Result, 'stats' | 'coverage' | 'skipped' | 'complete' | 'stoppedEarly'> {
  /** The message for a run that covered less than `--min-coverage` or `--min-change-coverage`, which names the flag. */
  shortfall?: string;
  /** It recorded one build, and compared nothing. */
  isRecording?: boolean;
  /** The id of the finding whose steps were all that it replayed. */
  onlyFinding?: string;
}

/** How many tests of two recordings were compared, and how many only one of them has. */
export interface Overlap {
  tests: number;
  leftOut: number;
}

/** With only `findings`, two snapshots were compared. */
export interface Tested {
  findings: readonly unknown[];
  run?: TestedRun;
  overlap?: Overlap;
  /** Why a run gave no result at all. */
  error?: string;
}

export interface Headline {
  /** `failed` goes with an exit code other than 0. Only `passed` may be shown in green. */
  state: 'failed' | 'partial' | 'passed';
  /** What was found, then how much was tested. */
  text: string;
  /** Whether too little was tested to pass, whatever was found. */
  isPartial: boolean;
}

interface Extent {
  words: string;
  isPartial: boolean;
}

/** The verdict that every report leads with. It holds no text of the app's. */
export function headlineOf({ findings, run, overlap, error }: Tested): Headline {
  if (error) return { state: 'failed', text: 'No verdict: too little was tested', isPartial: true };
  const { words, isPartial } = run ? extentOfRun(run) : extentOfDiff(overlap);
  const failures = [
    ...(findings.length > 0 ? [counted(findings.length, 'finding')] : []),
    ...(run?.shortfall ? [`${/--min-change-coverage/.exec(run.shortfall)?.[0] ?? '--min-coverage'} not met`] : []),
  ];
  if (failures.length > 0) return { state: 'failed', text: `${failures.join(', and ')}: ${words}`, isPartial };
  if (run?.stats.tests === 0) return { state: 'partial', text: 'No test ran', isPartial };
  const outcome = run?.isRecording ? 'Recorded' : 'No findings';
  return isPartial
    ? { state: 'partial', text: `${outcome}, but only partly tested: ${words}`, isPartial }
    : { state: 'passed', text: `${outcome}: ${words}`, isPartial };
}

/** The events that the run did not set out to cover, such as those that would do harm. */
export function unplannedEvents({ skipped, coverage: { events } }: Pick<Result, 'skipped' | 'coverage'>): number {
  return Math.max(0, uniq(skipped.map(({ event }) => event)).length - (events.total - events.covered));
}

function extentOfRun(run: TestedRun): Extent {
  const { stats, coverage, complete, onlyFinding } = run;
  if (stats.tests === 0) return { words: 'no test ran', isPartial: true };
  if (onlyFinding) return { words: `ran the steps of finding ${printable(onlyFinding)}`, isPartial: true };
  const { events, pairs } = coverage;
  const known = events.total + unplannedEvents(run);
  if (known === 0) return { words: 'only the start page was loaded', isPartial: true };
  const ofEvents = `${events.covered.toLocaleString('en-US')} of ${counted(known, 'event')} (${percent(events.covered, known)})`;
  if (complete) return { words: `ran ${ofEvents}`, isPartial: events.covered / known < LEAST_SHARE_TO_PASS };
  if (run.stoppedEarly)
    return { words: `ran ${ofEvents}, and stopped early with the changes covered`, isPartial: true };
  const ofPairs = pairs.total > pairs.infeasible ? ` and ${percentOfFeasible(pairs)} of planned pairs` : '';
  return { words: `ran ${ofEvents}${ofPairs} before the budget ran out`, isPartial: true };
}

function extentOfDiff(overlap: Overlap | undefined): Extent {
  if (!overlap) return { words: 'compared two snapshots of one page', isPartial: false };
  const { tests, leftOut } = overlap;
  return {
    words: `compared ${tests.toLocaleString('en-US')} of ${counted(tests + leftOut, 'recorded test')}`,
    isPartial: leftOut > 0,
  };
}
