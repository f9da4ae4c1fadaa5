import type { Trace } from '../../src/model/suite.ts';
import type { Learner } from './learner.ts';

/** Where the links that the tests have shown lead, but for those that no test may follow. */
export function addressesOfLinks({ modelBuilder, frontier }: Learner, tests: readonly Trace[]): string[] {
  const actions = [...modelBuilder.events.values(), ...[...frontier.waiting.values()].map(({ action }) => action)];
  const ids = new Set(actions.flatMap(({ gesture, widget }) => (gesture === 'click' ? widget : [])));
  const addresses = new Set<string>();
  for (const { observations } of tests)
    for (const { state } of observations)
      for (const { id, url } of state) if (url && ids.has(id)) addresses.add(url.replace(/#.*/, ''));
  return [...addresses];
}
