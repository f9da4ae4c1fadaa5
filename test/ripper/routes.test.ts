import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { KnownRoutes } from '../../ripper/explore/known-routes.ts';
import { Paths } from '../../ripper/explore/paths.ts';
import { chainThrough } from '../../ripper/graph/chain.ts';

test('a route is known, a variant or new by the routes that were met', () => {
  const routes = new KnownRoutes();
  for (const route of ['/', '/ada/shop', '/ada/shop/issues', '/settings/keys']) routes.add(route, route);
  const familiarities = (list) => list.map((route) => routes.familiarityOf(route));
  expect(familiarities(['/ada/shop', '/ada/…/issues'])).toEqual(['known', 'known']);
  expect(familiarities(['/ada/shop/issues?state=closed', '/ada/blog/issues'])).toEqual(['variant', 'new']);
  routes.add('/ada/blog', '/ada/shop');
  expect(familiarities(['/ada/blog/issues', '/ada/blog/wiki', '/settings/account'])).toEqual(['variant', 'new', 'new']);
});

test('a path that fails gives way to the next, and one that holds replaces the longer ones', () => {
  const paths = new Paths([['save', [['a'], ['a', 'b', 'c'], ['a', 'b', 'c', 'd']]]]);
  paths.confirm('save', ['x', 'y']);
  expect([paths.to('save'), paths.refute('save'), paths.to('save')]).toEqual([['a'], true, ['x', 'y']]);
  expect([paths.refute('save'), paths.to('save')]).toEqual([false, ['x', 'y']]);
});

test('a chain has the stops, and just the steps that made them possible', () => {
  // Each step is possible from the start, or once the step that it names has run.
  const enablers = fc
    .array(fc.nat(), { minLength: 1, maxLength: 20 })
    .map((picks) => picks.map((pick, index) => (pick % (index + 1)) - 1));
  fc.assert(
    fc.property(enablers, (enablerOf) => {
      const expected = [enablerOf.length - 1];
      while (enablerOf[expected[0]] >= 0) expected.unshift(enablerOf[expected[0]]);
      expect(chainThrough([enablerOf.length - 1], 0, (step, taken) => taken > enablerOf[step])).toEqual(expected);
    }),
    { seed: 1 },
  );
});
