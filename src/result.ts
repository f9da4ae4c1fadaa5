import { Ledger } from '../replayer/ledger.ts';
import { combinableEvents } from '../ripper/groups.ts';
import type { Job } from './job.ts';
import { unique } from './model/collections.ts';
import { GuiripError } from './model/errors.ts';
import type { Result, Verdict } from './model/finding.ts';
import type { Model } from './model/gui.ts';
import type { RecordedTest } from './model/suite.ts';

export interface Outcome {
  verdict: Verdict;
  /** The tests that were judged, as far as they ran. */
  tests: readonly RecordedTest[];
  /** The events that were to be tested. */
  planned: readonly RecordedTest[] | Model;
  complete: boolean;
}

/** Sums a run up: what it found, and what it did and did not test. */
export function resultOf(job: Job, { verdict, tests, planned, complete }: Outcome): Result {
  const [unconfirmed] = verdict.unconfirmed;
  if (unconfirmed && verdict.findings.length === 0) {
    throw new GuiripError(
      'not-enough-tested',
      `The budget ran out before a difference was confirmed (${unconfirmed.summary}). Give a larger --budget.`,
    );
  }
  // A test with an empty row is one of the start page alone.
  if (!tests.some(({ row, steps }) => steps.length > 0 || row.length === 0) && verdict.findings.length === 0) {
    throw new GuiripError('not-enough-tested', 'No test ran. Give a larger --budget, or a suite that fits this build.');
  }
  const ledger = new Ledger();
  for (const test of tests) ledger.enter(test);
  const events =
    'events' in planned
      ? planned.events.map(({ id }) => id)
      : unique(planned.flatMap(({ steps }) => steps.map(({ event }) => event)));
  const combined =
    'events' in planned
      ? combinableEvents(planned).map(({ id }) => id)
      : unique(planned.flatMap(({ ran }) => (ran.length > 1 ? ran : [])));
  const attempted = new Set(tests.flatMap(({ row }) => row));
  const reasonFor = (event: string): string =>
    attempted.has(event) ? 'no test could get to it' : complete ? 'it is in no test' : 'the budget ran out';
  const untested = events.filter((event) => !ledger.performed.has(event));
  return {
    ...verdict,
    stats: { tests: tests.length, events: job.workers.shared.gestures, seconds: job.seconds },
    coverage: {
      events: { covered: events.length - untested.length, total: events.length },
      pairs: { covered: ledger.adjacentPairs(combined), total: combined.length ** 2 },
    },
    skipped: [
      ...('events' in planned ? planned.skipped : []),
      ...untested.map((event) => ({ event, reason: reasonFor(event) })),
    ],
    complete,
  };
}
