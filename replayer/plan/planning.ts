import { combinableEvents } from '../../ripper/graph/groups.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import type { Planning } from './strategy.ts';

/** In an app with more events than this, all pairs take long, and cheaper strategies go before them. */
const MOST_EVENTS_IN_SMALL_APP = 16;

/** The events to combine, less those that were shown to be infeasible. */
export function feasibleEvents({ model, tracker }: Planning): string[] {
  return combinableEvents(model()).flatMap(({ id }) => (tracker?.isInfeasible(id) ? [] : id));
}

export function feasibleGroups({ model, tracker }: Planning): string[][] {
  return model().groups.map(({ events }) => events.filter((id) => !tracker?.isInfeasible(id)));
}

/** Keeps the first answer for each run, so that strategies that share work agree although the model grows. */
export function decidedOnce<T>(decide: (planning: Planning) => T): (planning: Planning) => T {
  const decided = new WeakMap<Planning, T>();
  return (planning) => getOrCreate(decided, planning, () => decide(planning));
}

/** How many events there were when the plan began to combine them. */
export const appSize: (planning: Planning) => number = decidedOnce((planning) => feasibleEvents(planning).length);

export function isLargeApp(planning: Planning): boolean {
  return appSize(planning) > MOST_EVENTS_IN_SMALL_APP;
}

export function isSmallApp(planning: Planning): boolean {
  return !isLargeApp(planning);
}
