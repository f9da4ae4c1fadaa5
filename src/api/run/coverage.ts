import type { Goal } from '../../../replayer/plan/goals.ts';
import { type Feasibility, measureCriterion } from '../../criteria/index.ts';
import type { Tally } from '../../model/finding.ts';
import type { Row } from '../../model/suite.ts';

export function sumOf(tallies: readonly Tally[]): Tally {
  const sum = (key: keyof Tally): number => tallies.reduce((all, tally) => all + tally[key], 0);
  return { covered: sum('covered'), total: sum('total'), infeasible: sum('infeasible') };
}

/** How far the rows that ran meet the goals. */
export function tallyOf(goals: readonly Goal[], ran: readonly Row[], { isInfeasible }: Feasibility): Tally {
  return sumOf(goals.map((goal) => measureCriterion(goal.events, ran, { ...goal, isInfeasible })));
}

export function eventTally(events: readonly string[], performed: ReadonlySet<string>, feasibility: Feasibility): Tally {
  const untested = events.filter((event) => !performed.has(event));
  return {
    covered: events.length - untested.length,
    total: events.length,
    infeasible: untested.filter((event) => feasibility.isInfeasible([event], true)).length,
  };
}
