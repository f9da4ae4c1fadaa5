import { isDeepStrictEqual } from 'node:util';
import { chainThrough, withoutStranded } from '../../ripper/graph/chain.ts';
import { stepOrderOf } from '../../ripper/graph/step-order.ts';
import { keyOfStep, type Step } from '../../src/model/action.ts';
import { indexOfWidget, steadyOf } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import type { Foresight } from './shrink.ts';

/** What the golden build's trace of some steps says about fewer of them. */
export function foresightOf(trace: Trace, length: number): Foresight {
  const order = stepOrderOf(trace);
  const { steps, observations } = trace;
  return {
    runnable: (kept) => chainThrough([...withoutStranded(kept, order), length - 1], order),
    goTogether: (start, size) =>
      isDeepStrictEqual(observations[start]?.state.map(steadyOf), observations[start + size]?.state.map(steadyOf)) ||
      isBoundToFail(steps.toSpliced(start, size - 1), trace),
  };
}

/** Whether a trace that begins as the steps do shows that the widget of the next one is not there. */
export function isBoundToFail(steps: readonly Step[], trace: Trace): boolean {
  const parting = steps.findIndex((step, index) => keyOfStep(step) !== keyOfStep(trace.steps[index]));
  const { widget, nth, optional } = steps[parting] ?? {};
  const state = trace.observations[parting]?.state;
  return widget !== undefined && !optional && state !== undefined && indexOfWidget(state, widget, nth) < 0;
}
