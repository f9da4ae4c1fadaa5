import { combinableEvents } from '../../ripper/graph/groups.ts';
import {
  type Feasibility,
  generateRows,
  measureCriterion,
  measurePaths,
  type RowCriterion,
} from '../../src/criteria/index.ts';
import type { Adequacy } from '../../src/model/adequacy.ts';
import { inTurns } from '../../src/model/collections.ts';
import type { Model } from '../../src/model/gui.ts';
import type { Row } from '../../src/model/suite.ts';

/** A criterion to meet over some events. */
export interface TupleGoal {
  events: string[];
  criterion: RowCriterion;
  strength: number;
  length: number;
  /** Only what these rows cover is wanted. */
  planned?: readonly Row[];
  /** Groups overlap. The tuples inside these sets of events belong to other goals. */
  elsewhere?: readonly Row[];
}

/** Paths of the EIG, each of which is to run with nothing between its events. */
export interface PathGoal {
  events: string[];
  criterion: 'smoke' | 'prime-paths';
  paths: readonly Row[];
}

export type Goal = TupleGoal | PathGoal;

type TupleRequest = Omit<TupleGoal, 'events'>;

/** Where a criterion asks for its tuples: covers of pairs take in all events, and anything larger is spent inside groups. */
export function criterionGoals(events: readonly string[], groups: Model['groups'], request: TupleRequest): TupleGoal[] {
  if (groups.length === 0 || request.strength <= (request.criterion === 'covering-array' ? 1 : 2))
    return [{ ...request, events: [...events] }];
  const members = groups.map((group) => group.events);
  return members.map((own, index) => ({ ...request, events: own, elsewhere: members.slice(0, index) }));
}

/** The criterion's goals, with a cover of the pairs across them. */
export function goalsFor(model: Model, request: TupleRequest): TupleGoal[] {
  const events = combinableEvents(model).map(({ id }) => id);
  const goals = criterionGoals(events, model.groups, request);
  const isWhole = goals.some((goal) => events.every((event) => goal.events.includes(event)));
  return isWhole ? goals : [...goals, { events, criterion: 't-cover', strength: 2, length: request.length }];
}

/** How far the sequences that ran meet the goal. */
export function measureGoal(goal: Goal, ran: readonly Row[], feasibility: Feasibility, listMissing = 0): Adequacy {
  const request = { ...feasibility.among(goal.events), listMissing };
  if ('paths' in goal) return measurePaths(goal.paths, ran, request);
  return measureCriterion(goal.events, ran, { ...goal, ...request });
}

/** Small goals get their rows in early, and none waits for all the others. */
export function rowsFor(goals: readonly TupleGoal[], seed: number, effort?: 'quick'): Row[] {
  return inTurns(goals.map(({ events, ...request }) => generateRows(events, { ...request, seed, effort })));
}

/** Rows for those of the goals that can be met, with little time spent on making them few. */
export function quickRowsFor(goals: readonly TupleGoal[], seed: number): Row[] {
  return rowsFor(goals.filter(isCoverable), seed, 'quick');
}

export function isCoverable({ events, strength, length }: TupleGoal): boolean {
  return events.length > 0 && strength < length;
}

/** Cutting a row would break a path, and would move the events of a covering array to other positions. */
export function isDivisible(goals: readonly Goal[]): boolean {
  return goals.every((goal) => !('paths' in goal) && goal.criterion !== 'covering-array');
}
