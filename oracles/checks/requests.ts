import { uniq } from 'es-toolkit/array';
import { awaitedAfter, DOES_NOT_APPLY, endpointOf, isFailure } from '../../src/model/disruption.ts';
import type { Observation, State, Widget } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { templateOf } from '../../src/model/template.ts';
import { isWrite } from '../../src/safety/requests.ts';

/** Whether a widget of the state is a request that only fetches data. After an "Are you sure?" even a GET may write. */
export function isRead({ role, name = '', text: body }: Widget, state: State): boolean {
  if (role !== 'request') return false;
  const [method = '', address = ''] = name.split(' ');
  const isConfirmed = state.some((one) => one.role === 'native dialog' && one.name === 'confirm');
  return !isWrite({ method, url: new URL(`http://app/${address.replace(/^\//, '')}`), type: 'XHR', body, isConfirmed });
}

/**
 * A trace less what says nothing because the build gets its data in another way than the golden one. Where a read fails
 * among other reads, or a reply is awaited after other reads, only the step's requests and crashes count. After such a
 * failure the trace ends.
 */
export function withoutOtherFetching(actual: Trace, golden: Trace): Trace {
  const { steps } = actual;
  if (!steps.some(({ disruption }) => disruption)) return actual;
  const observations = [...actual.observations];
  let isApart = false;
  for (const [index, { disruption }] of steps.entries()) {
    const taken = index + 1;
    const [expected, shown] = [golden.observations[taken], observations[taken]];
    if (!expected || !shown || shown.state.length === 0) break;
    const reads = readsIn(expected);
    const readsDiffer = String(reads) !== String(readsIn(shown));
    const failsRead =
      isFailure(disruption?.fate) &&
      reads.some((read) => read.startsWith(`${endpointOf(disruption?.request ?? '')}\n`));
    isApart = awaitedAfter(steps.slice(0, taken)).length > 0 && (isApart || readsDiffer);
    if (isApart || (failsRead && readsDiffer))
      observations[taken] = { ...shown, state: withRequestsOf(shown.state, expected.state) };
    if (failsRead && readsDiffer)
      return {
        ...actual,
        steps: steps.slice(0, taken),
        observations: observations.slice(0, taken + 1),
        stuck: DOES_NOT_APPLY,
      };
  }
  return { ...actual, observations, stuck: isApart && actual.stuck ? DOES_NOT_APPLY : actual.stuck };
}

/** One endpoint may serve many reads, as in GraphQL. One that is only tried again counts once. */
function readsIn({ state }: Observation): string[] {
  const reads = state.filter((widget) => isRead(widget, state));
  return uniq(reads.map(({ name = '', text = '' }) => `${endpointOf(name)}\n${name}\n${text}`))
    .map(templateOf)
    .sort();
}

function withRequestsOf(own: State, other: State): State {
  return [...other.filter(({ role }) => role !== 'request'), ...own.filter(({ role }) => role === 'request')];
}
