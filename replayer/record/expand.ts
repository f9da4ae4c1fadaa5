import type { Route } from '../../ripper/graph/collapse.ts';

export type RouteOf = (event: string) => Route;

/** The paper's two stages for one event: first the events that enable it, then those that reach each. */
export function expandEvent(event: string, routeOf: RouteOf, hasRun: (event: string) => boolean): string[] {
  const enabling = routeOf(event).needs.filter((need) => !hasRun(need));
  return [...enabling, event].flatMap((next) => [...routeOf(next).reaching, next]);
}
