import type { Step } from '../src/model/action.ts';
import { eventOf } from '../src/model/fields.ts';
import type { RecordedTest, Trace } from '../src/model/suite.ts';

export function prefixOf({ steps, observations, replies }: Trace, length: number): Trace {
  return {
    steps: steps.slice(0, length),
    observations: observations.slice(0, length + 1),
    ...(replies && { replies }),
  };
}

export function cutShort(test: RecordedTest, length: number): RecordedTest {
  if (length === test.steps.length) return test;
  let reached = 0;
  for (const { event } of test.steps.slice(0, length)) if (event === eventOf(test.ran[reached] ?? '')) reached++;
  // That a replay stops here says nothing of what is feasible.
  const ran = test.ran.slice(0, reached);
  return { row: ran, ran, ...prefixOf(test, length) };
}

export function beginsWith(trace: Trace, steps: readonly Step[]): boolean {
  return steps.every(({ event, nth, value }, index) => {
    const step = trace.steps[index];
    return step?.event === event && step.nth === nth && step.value === value;
  });
}
