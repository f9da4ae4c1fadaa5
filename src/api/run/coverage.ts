import { uniq } from 'es-toolkit/array';
import { type Goal, measureGoal } from '../../../replayer/plan/goals.ts';
import { combinableEvents } from '../../../ripper/graph/groups.ts';
import type { Feasibility } from '../../criteria/index.ts';
import { assignmentIn } from '../../model/fields.ts';
import type { Tally } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import type { Row } from '../../model/suite.ts';

export function sumOf(tallies: readonly Tally[]): Tally {
  const sum = (key: keyof Tally): number => tallies.reduce((all, tally) => all + tally[key], 0);
  return { covered: sum('covered'), total: sum('total'), infeasible: sum('infeasible') };
}

/** How far the sequences that ran meet the goals. */
export function tallyOf(goals: readonly Goal[], ran: readonly Row[], feasibility: Feasibility): Tally {
  return sumOf(goals.map((goal) => measureGoal(goal, ran, feasibility)));
}

/** The events that tuples are made of. Without a model, those of the rows. */
export function eventsToCombine(
  tests: readonly { row: Row }[],
  reaching: ReadonlySet<string>,
  model: Model | undefined,
): string[] {
  if (model) return combinableEvents(model).map(({ id }) => id);
  return uniq(tests.flatMap(({ row }) => row)).filter((item) => !assignmentIn(item) && !reaching.has(item));
}

export function eventTally(events: readonly string[], performed: ReadonlySet<string>, feasibility: Feasibility): Tally {
  const untested = events.filter((event) => !performed.has(event));
  return {
    covered: events.length - untested.length,
    total: events.length,
    infeasible: untested.filter((event) => feasibility.isInfeasible([event], true)).length,
  };
}
