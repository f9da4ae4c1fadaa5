import { isEqual } from 'es-toolkit/predicate';
import { awaitedAfter, DOES_NOT_APPLY, endpointOf, isFailure } from '../../src/model/disruption.ts';
import type { Observation, State, Widget } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { isWrite } from '../../src/safety/requests.ts';

/** Whether a widget of the state is a request that only fetches data. After an "Are you sure?" even a GET may write. */
export function isRead({ role, name = '', text: body }: Widget, state: State): boolean {
  if (role !== 'request') return false;
  const [method = '', address = ''] = name.split(' ');
  const isConfirmed = state.some((one) => one.role === 'native dialog' && one.name === 'confirm');
  return !isWrite({ method, url: new URL(`http://app/${address.replace(/^\//, '')}`), type: 'XHR', body, isConfirmed });
}

/**
 * A trace less what says nothing because the build gets its data in another way than the golden one. It ends before a
 * step whose read fails among other reads. While it waits for a reply after other reads, only its requests and crashes count.
 */
export function withoutOtherFetching(actual: Trace, golden: Trace): Trace {
  const { steps } = actual;
  if (!steps.some(({ disruption }) => disruption)) return actual;
  const observations = [...actual.observations];
  let isApart = false;
  for (const [index, { disruption }] of steps.entries()) {
    const [expected, shown] = [golden.observations[index + 1], observations[index + 1]];
    if (!expected || !shown || shown.state.length === 0) break;
    const readsDiffer = !isEqual(readsIn(expected), readsIn(shown));
    if (readsDiffer && isFailure(disruption?.fate) && readsIn(expected).has(endpointOf(disruption?.request ?? '')))
      return {
        ...actual,
        steps: steps.slice(0, index),
        observations: observations.slice(0, index + 1),
        stuck: DOES_NOT_APPLY,
      };
    isApart = awaitedAfter(steps.slice(0, index + 1)).length > 0 && (isApart || readsDiffer);
    if (isApart) observations[index + 1] = { ...shown, state: withRequestsOf(shown.state, expected.state) };
  }
  return { ...actual, observations, stuck: isApart && actual.stuck ? DOES_NOT_APPLY : actual.stuck };
}

function readsIn({ state }: Observation): Set<string> {
  return new Set(state.filter((widget) => isRead(widget, state)).map(({ name = '' }) => endpointOf(name)));
}

function withRequestsOf(own: State, other: State): State {
  return [...other.filter(({ role }) => role !== 'request'), ...own.filter(({ role }) => role === 'request')];
}
