import { uniq } from 'es-toolkit/array';

import type { Goal, TupleGoal } from '../../../replayer/plan/goals.ts';
import { goalsOf } from '../../../replayer/plan/suite-plan.ts';
import { Feasibility } from '../../criteria/index.ts';
import type { Step } from '../../model/action.ts';
import { GuiripError } from '../../model/errors.ts';
import { blocksIn, isExpecting } from '../../model/fields.ts';
import type { Result, Tally, Verdict } from '../../model/finding.ts';
import type { Model, SkippedEvent } from '../../model/gui.ts';
import { interactionsOf, reachingEventsIn, reachingEventsOf } from '../../model/interactions.ts';
import { type RecordedTest, type Recording, type Suite, stepsIn } from '../../model/suite.ts';
import { isTimingStep, timingEventsIn } from '../../model/timing.ts';
import { eventsToCombine, eventTally, tallyOf } from './coverage.ts';
import { type PagesAndForms, siteCoverage, siteOfRecording } from './site-coverage.ts';

/** What a run set out to test. */
export interface Intent {
  events: string[];
  pairs: Pick<TupleGoal, 'events' | 'planned'>;
  /** The items of rows that give fields their values. */
  blocks: string[];
  timing: string[];
  /** Those of the criterion that was asked for. */
  goals: Goal[];
  skipped: SkippedEvent[];
  reaching: ReadonlySet<string>;
  feasibility: Feasibility;
  site: PagesAndForms;
}

export type Effort = Omit<Result['stats'], 'tests' | 'steps'>;

export interface RunOutcome {
  verdict: Verdict;
  /** The tests that were judged, as far as they ran. */
  tests: readonly RecordedTest[];
  intent: Intent;
  complete: boolean;
  stoppedEarly?: boolean;
}

/** A replay sets out to cover what its recording does. */
export function intentOfRecording(
  recording: Pick<Recording, 'reaching'> & { tests: readonly RecordedTest[] },
  skipped: SkippedEvent[],
  model: Model | undefined,
): Intent {
  const { tests } = recording;
  const reaching = reachingEventsIn(recording, model);
  return {
    events: uniq(tests.flatMap(({ steps }) => steps.filter(isOfEvent).map(({ event }) => event))),
    timing: uniq(tests.flatMap(({ steps }) => timingEventsIn(steps))),
    pairs: {
      events: eventsToCombine(tests, reaching, model),
      planned: tests.map((test) => interactionsOf(test, reaching)),
    },
    blocks: blocksIn(tests.map(({ ran }) => ran)),
    goals: [],
    skipped,
    reaching,
    feasibility: new Feasibility(),
    site: siteOfRecording(tests),
  };
}

/** With no suite, the default plan sets out to cover all pairs. `recorded` has the tests of the golden build. */
export function intentOfSuite(
  model: Model,
  suite: Suite | undefined,
  recorded: readonly RecordedTest[],
  feasibility: Feasibility,
): Intent {
  const reaching = reachingEventsOf(model);
  const goals = suite ? goalsOf(suite, model) : [];
  // Without a criterion, nothing asks that a row's events stay side by side where one has to be enabled.
  const whole = recorded.filter(({ row, ran }) => ran.length === row.length);
  const asRun = new Map(whole.map((test) => [String(test.row), interactionsOf(test, reaching)]));
  const planned = suite?.rows.flatMap((row) => [asRun.get(String(row)) ?? row, goals.length > 0 ? row : []]);
  return {
    events: model.events.map(({ id }) => id),
    pairs: { events: eventsToCombine(recorded, reaching, model), planned },
    blocks: blocksIn(suite?.rows ?? []),
    timing: suite ? [] : (model.timing ?? []),
    // The cover of the pairs across groups is told under `pairs`.
    goals: goals.filter((goal) => 'paths' in goal || goal.planned !== undefined),
    skipped: model.skipped,
    reaching,
    feasibility,
    site: model,
  };
}

/** The result of a run that has ended. One that has shown neither a finding nor that there is none is refused. */
export function resultOf(effort: Effort, outcome: RunOutcome): Result {
  const { verdict, tests } = outcome;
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
  return resultSoFar(effort, outcome);
}

/** Sums a run up: what it found, and what it did and did not test. */
export function resultSoFar(effort: Effort, { verdict, tests, intent, complete, stoppedEarly }: RunOutcome): Result {
  const { events, pairs, blocks, timing, goals, reaching, feasibility, site } = intent;
  const performed = new Set(tests.flatMap(({ steps }) => steps.map(({ event }) => event)));
  const attempted = new Set(tests.flatMap(({ row }) => row));
  const unplanned = complete ? 'it is in no test' : stoppedEarly ? 'the run stopped early' : 'the budget ran out';
  const reasonFor = (event: string): string => (attempted.has(event) ? 'no test could get to it' : unplanned);
  const untested = events.filter((event) => !performed.has(event));
  const ran = tests.map((test) => interactionsOf(test, reaching));
  const given = new Set(tests.flatMap((test) => test.ran));
  const skipped = [
    ...intent.skipped,
    ...untested.map((event) => ({ event, reason: reasonFor(event) })),
    ...unsentRows(tests),
  ];
  return {
    ...verdict,
    stats: { tests: tests.length, steps: stepsIn(tests), ...effort },
    coverage: {
      events: eventTally(events, performed, feasibility),
      pairs: tallyOf([{ ...pairs, criterion: 't-cover', strength: 2, length: 2 }], ran, feasibility),
      ...(goals.length > 0 && { tuples: tallyOf(goals, ran, feasibility) }),
      ...(blocks.length > 0 && { blocks: blockTally(blocks, given, attempted) }),
      ...(timing.length > 0 && { timing: timingTally(timing, tests) }),
    },
    ...siteCoverage(site, tests, { skipped, complete }),
    skipped,
    complete,
    ...(stoppedEarly && { stoppedEarly }),
  };
}

function unsentRows(tests: readonly RecordedTest[]): SkippedEvent[] {
  return tests
    .filter(({ row, ran }) => row.some(isExpecting) && !ran.some(isExpecting))
    .map(({ row, ran }) => ({
      event: row.find((item) => !ran.includes(item)) ?? '',
      reason: 'a row of the table stopped here, so its results were not checked',
    }));
}

function blockTally(blocks: string[], given: ReadonlySet<string>, attempted: ReadonlySet<string>): Tally {
  const missed = blocks.filter((block) => !given.has(block));
  const infeasible = missed.filter((block) => attempted.has(block)).length;
  return { covered: blocks.length - missed.length, total: blocks.length, infeasible };
}

function isOfEvent(step: Step): boolean {
  return !isTimingStep(step) && step.gesture !== 'release';
}

function timingTally(ids: string[], tests: readonly RecordedTest[]): Tally {
  const performed = new Set(tests.flatMap(({ steps }) => timingEventsIn(steps)));
  return { covered: ids.filter((id) => performed.has(id)).length, total: ids.length, infeasible: 0 };
}
