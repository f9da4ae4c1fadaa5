import { keyOfStep, type Step } from '../../src/model/action.ts';
import { eventOf } from '../../src/model/fields.ts';
import { readOnDemand } from '../../src/model/on-demand.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';

export function prefixOf({ steps, observations, replies }: Trace, length: number): Trace {
  return {
    steps: steps.slice(0, length),
    observations: observations.slice(0, length + 1),
    ...(replies && { replies }),
  };
}

export function cutShort(test: RecordedTest, length: number): RecordedTest {
  if (length === test.steps.length) return test;
  const reached = stepsUpToEachEvent(test).findLastIndex((end) => end <= length);
  // That a replay stops here says nothing of what is feasible.
  const ran = test.ran.slice(0, reached);
  return readOnDemand({ row: ran, ran, steps: test.steps.slice(0, length) }, test.replies !== undefined, () => {
    const { steps: _steps, ...observed } = prefixOf(test, length);
    return observed;
  });
}

/** How many steps had been taken after the load (0), and after each event of the row that ran. */
export function stepsUpToEachEvent({ steps, ran }: RecordedTest): number[] {
  const ends = [0];
  for (const [index, { event }] of steps.entries())
    if (event === eventOf(ran[ends.length - 1] ?? '')) ends.push(index + 1);
  return ends;
}

export function beginsWith(trace: Trace, steps: readonly Step[]): boolean {
  return steps.every((step, index) => keyOfStep(step) === keyOfStep(trace.steps[index]));
}
