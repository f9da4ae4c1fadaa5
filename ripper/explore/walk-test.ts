import type { Step } from '../../src/model/action.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import type { History } from './history.ts';
import type { ModelBuilder } from './model-builder.ts';
import { changeBetween, changesContent } from './step-effect.ts';

/** A walk as a test. Its row has its events, less the structural ones that only reached the next. */
export function testOfWalk(
  { steps, views }: History,
  { replies }: Trace,
  modelBuilder: ModelBuilder,
): RecordedTest | undefined {
  if (steps.length === 0) return undefined;
  const row = steps.flatMap(({ event }, index) => {
    const [view, next] = [views[index], steps[index + 1]];
    const reachesNext = modelBuilder.isStructural(event) && view && next && !modelBuilder.open(view, next.event);
    return modelBuilder.events.has(event) && !reachesNext ? event : [];
  });
  const marked = steps.map((step, index): Step => {
    const [before, after] = [views[index], views[index + 1]];
    const isIdle =
      !modelBuilder.events.has(step.event) && before && after && !changesContent(changeBetween(before, after));
    return isIdle ? { ...step, optional: true } : step;
  });
  return {
    row,
    ran: row,
    steps: marked,
    observations: views.map(({ observation }) => observation),
    ...(replies && { replies }),
  };
}
