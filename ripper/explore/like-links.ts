import { uniq } from 'es-toolkit/array';
import { groupBy } from '../../src/model/collections.ts';
import { shortHash } from '../../src/model/hash.ts';
import type { Trace } from '../../src/model/suite.ts';
import type { Learner } from './learner.ts';

/** Where the links lead that are like one which was seen to do nothing but open a page, and like no other. */
export function addressesOfLikeLinks({ modelBuilder, frontier }: Learner, tests: readonly Trace[]): string[] {
  const events = [...modelBuilder.events.values()].filter(({ gesture }) => gesture === 'click');
  const tried = groupBy(
    events.filter(({ kind }) => kind !== 'alike'),
    ({ family }) => family,
  );
  const waiting = [...frontier.waiting.values()].map(({ action, family }) => ({
    ...action,
    family: shortHash(family),
  }));
  const links = [...events, ...waiting].filter(({ family }) => tried.get(family)?.every(({ leadsTo }) => leadsTo));
  const ids = new Set(links.map(({ widget }) => widget));
  const widgets = new Set(tests.flatMap(({ observations }) => observations.flatMap(({ state }) => state)));
  return uniq([...widgets].flatMap(({ id, url }) => (url && ids.has(id) ? url.replace(/#.*/, '') : [])));
}
