import { uniqBy } from 'es-toolkit/array';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import { generateRows, measureCriterion, type RowCriterion, rowsCovering, trialOf } from '../../src/criteria/index.ts';
import type { MissingTuple } from '../../src/model/adequacy.ts';
import { inTurns } from '../../src/model/collections.ts';
import type { Model } from '../../src/model/gui.ts';
import type { Row } from '../../src/model/suite.ts';
import type { CoverageTracker } from './coverage-tracker.ts';
import type { Planning, Proposals } from './strategy.ts';

/** One proposal covers anew at most so many tuples of a goal. */
const MOST_PATCHED = 20_000;

/** A criterion to meet over some events. */
export interface Goal {
  events: string[];
  criterion: RowCriterion;
  strength: number;
  length: number;
  /** Only what these rows cover is wanted. */
  planned?: readonly Row[];
}

/** Covers of pairs take in all events. Anything larger is spent inside groups, with a cover of the pairs across them. */
export function goalsFor(model: Model, request: Omit<Goal, 'events'>): Goal[] {
  const events = combinableEvents(model).map(({ id }) => id);
  if (request.strength <= (request.criterion === 'covering-array' ? 1 : 2)) return [{ ...request, events }];
  const inGroups = model.groups.map((group): Goal => ({ ...request, events: group.events }));
  const isWhole = model.groups.some((group) => events.every((event) => group.events.includes(event)));
  return isWhole ? inGroups : [...inGroups, { events, criterion: 't-cover', strength: 2, length: request.length }];
}

/** Small goals get their rows in early, and none waits for all the others. */
export function rowsFor(goals: readonly Goal[], seed: number, effort?: 'quick'): Row[] {
  return inTurns(goals.map(({ events, ...request }) => generateRows(events, { ...request, seed, effort })));
}

/** Rows for those of the goals that can be met, with little time spent on making them few. */
export function quickRowsFor(goals: readonly Goal[], seed: number): Row[] {
  return rowsFor(goals.filter(isCoverable), seed, 'quick');
}

/** Proposes rows for the goals, and then for what those rows have left uncovered. */
export function* meetGoals(goals: () => readonly Goal[], { tracker, config }: Planning): Proposals {
  yield { rows: quickRowsFor(goals(), config.seed), divisible: true };
  if (tracker) yield* patches(() => goals().filter(isCoverable), tracker);
}

function isCoverable({ events, strength, length }: Goal): boolean {
  return events.length > 0 && strength < length;
}

/**
 * Covers what the goals still lack, because a row was infeasible or an event is new: first in long rows, then in a
 * row for each tuple, which covers it or shows it to be infeasible.
 */
export function* patches(goals: () => readonly Goal[], tracker: CoverageTracker): Proposals {
  const rowsBy = (make: (missing: MissingTuple[], filler: string, goal: Goal) => Row[]): Row[] =>
    goals().flatMap((goal) => {
      const { missing } = measureCriterion(goal.events, tracker.ran, {
        ...goal,
        isInfeasible: tracker.feasibility.isInfeasible,
        listMissing: MOST_PATCHED,
      });
      return make(
        missing.filter(({ infeasible }) => !infeasible),
        tracker.fillerAmong(goal.events) ?? '',
        goal,
      );
    });
  yield {
    rows: rowsBy((missing, filler, { length }) => rowsCovering(missing, length, filler)),
    divisible: isDivisible(goals()),
  };
  // One pair that is shown to be infeasible spares the trials of all the longer tuples that hold it.
  yield {
    rows: uniqBy(
      rowsBy((missing) => untriedPairs(missing, tracker)),
      String,
    ),
  };
  yield {
    rows: uniqBy(
      rowsBy((missing, filler) => missing.map((tuple) => trialOf(tuple, filler))),
      String,
    ),
  };
}

/** Cutting a row of a covering array would move its events to other positions. */
export function isDivisible(goals: readonly Goal[]): boolean {
  return goals.every(({ criterion }) => criterion !== 'covering-array');
}

function untriedPairs(missing: MissingTuple[], { feasibility }: CoverageTracker): Row[] {
  return missing
    .flatMap(({ events }) => events.slice(1).map((_, index) => events.slice(index, index + 2)))
    .filter((pair) => !feasibility.hasRun(pair, true) && !feasibility.isInfeasible(pair, true));
}
