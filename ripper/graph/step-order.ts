import { memoize } from 'es-toolkit/function';
import { indexOfWidget, type Widget } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { routeOf } from '../../src/model/template.ts';
import type { StepOrder } from './chain.ts';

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
      if (widget === undefined)
        return gesture === 'visit' || gesture === 'release' || (gesture !== 'back' && isSamePage);
      const [own, other] = [widgetsOf(step)[step], widgetsOf(step)[taken]];
      // A link does the same on whichever page it stands, and so does a bar that all pages have had.
      const isSame = own?.url === undefined ? isSamePage || isEverywhere(step) : own.url === other?.url;
      return other !== undefined && other.enabled !== 'false' && isSame;
    },
  };
}
