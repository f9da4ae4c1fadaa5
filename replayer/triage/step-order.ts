import { isDeepStrictEqual } from 'node:util';
import { memoize } from 'es-toolkit/function';
import { chainThrough, type StepOrder, withoutStranded } from '../../ripper/graph/chain.ts';
import { keyOfStep, type Step } from '../../src/model/action.ts';
import { indexOfWidget, steadyOf, type Widget } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { routeOf } from '../../src/model/template.ts';
import type { Foresight } from './shrink.ts';

export function stepOrderOf({ steps, observations }: Trace): StepOrder {
  const pages = observations.map(({ state }) => routeOf(state[0]?.url ?? '').split('?')[0]);
  const widgetsOf = memoize((step: number): (Widget | undefined)[] => {
    const { widget = '', nth } = steps[step] ?? {};
    return observations.map(({ state }) => state[indexOfWidget(state, widget, nth)]);
  });
  const isEverywhere = memoize((step: number): boolean => {
    const [first, ...others] = widgetsOf(step).slice(0, step + 1);
    return others.every((other) => first !== undefined && other?.place === first.place && other.text === first.text);
  });
  return {
    leftPage: (step) => pages[step] !== pages[step + 1],
    wasPossible(step, taken): boolean {
      const { widget, gesture } = steps[step] ?? {};
      const isSamePage = pages[taken] === pages[step];
      if (widget === undefined) return gesture === 'visit' || (gesture !== 'back' && isSamePage);
      const [own, other] = [widgetsOf(step)[step], widgetsOf(step)[taken]];
      // A link does the same on whichever page it stands, and so does a bar that all pages have had.
      const isSame = own?.url === undefined ? isSamePage || isEverywhere(step) : own.url === other?.url;
      return other !== undefined && other.enabled !== 'false' && isSame;
    },
  };
}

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
