import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { KnownRoutes } from '../../ripper/explore/known-routes.ts';
import { isSameKind } from '../../ripper/explore/page-kinds.ts';
import { Paths } from '../../ripper/explore/paths.ts';
import { chainThrough, withoutStranded } from '../../ripper/graph/chain.ts';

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

/** Each step is possible from the start, or once the step that it names has run. */
const enablersAndStops = fc
  .array(fc.nat(), { minLength: 1, maxLength: 20 })
  .map((picks) => picks.map((pick, index) => (pick % (index + 1)) - 1))
  .chain((enablerOf) => fc.tuple(fc.constant(enablerOf), fc.subarray([...enablerOf.keys()])));
const orderOf = (enablerOf) => ({ wasPossible: (step, taken) => taken > enablerOf[step], leftPage: () => false });
const lineOf = (step, enablerOf) => (step < 0 ? [] : [...lineOf(enablerOf[step], enablerOf), step]);

test('a chain has the stops, and just the steps that made them possible', () => {
  fc.assert(
    fc.property(enablersAndStops, ([enablerOf, stops]) => {
      const expected = [...new Set(stops.flatMap((stop) => lineOf(stop, enablerOf)))].sort((a, b) => a - b);
      expect(chainThrough(stops, orderOf(enablerOf))).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test('a step is stranded without each of the steps that made it possible', () => {
  fc.assert(
    fc.property(enablersAndStops, ([enablerOf, kept]) => {
      const expected = kept.filter((step) => lineOf(step, enablerOf).every((one) => kept.includes(one)));
      expect(withoutStranded(kept, orderOf(enablerOf))).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test('a chain goes back to the page of a stop that follows one on another page', () => {
  const pages = ['home', 'list', 'help', 'team', 'team', 'list', 'list'];
  const isLink = (step) => pages[step] !== pages[step + 1];
  const order = { wasPossible: (step, taken) => isLink(step) || pages[step] === pages[taken], leftPage: isLink };
  expect([chainThrough([5], order), chainThrough([3, 5], order)]).toEqual([
    [0, 5],
    [2, 3, 4, 5],
  ]);
});

test("a form under the start page's path is another page, although the frame around both is most of them", () => {
  const look = (route, own, controls) => ({
    route,
    controls: new Set(controls),
    content: new Set(own),
    structure: new Set(['logo', 'bar', 'search', 'footer', ...own]),
  });
  const start = look('/', ['article'], []);
  const others = [look('/?do=edit', ['editor'], ['Save']), look('/?id=#', ['table'], [])];
  expect(others.map((page) => isSameKind(page, start, start))).toEqual([false, true]);
});
