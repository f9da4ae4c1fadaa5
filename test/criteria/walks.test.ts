import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { generate } from '../../src/api/generate.ts';
import { randomWalks } from '../../src/criteria/index.ts';
import { groupBy } from '../../src/model/collections.ts';
import { seededRandom } from '../../src/model/random.ts';

const graphs = fc.integer({ min: 1, max: 7 }).chain((count) => {
  const followers = fc.subarray([...Array(count).keys()]);
  return fc.array(followers, { minLength: count, maxLength: count }).map((lists) => new Map(lists.entries()));
});
const requests = fc.tuple(graphs, fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 8 }), fc.nat());

function forAllWalks(check) {
  const property = fc.property(requests, ([follows, rounds, length, seed]) => {
    const make = () => randomWalks(follows, rounds, length, seededRandom(seed));
    check(make(), { follows, rounds, length, make });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
}

test('each step of a walk is an edge', () =>
  forAllWalks((walks, { follows }) => {
    const isAlongEdges = (walk) => walk.slice(1).every((next, index) => follows.get(walk[index]).includes(next));
    expect(walks.filter((walk) => !isAlongEdges(walk))).toEqual([]);
  }));

test('a walk has its length, unless it comes to a dead end', () =>
  forAllWalks((walks, { follows, length }) => {
    const isCutShort = (walk) => walk.length < length && follows.get(walk.at(-1)).length > 0;
    expect(walks.filter((walk) => walk.length > length || isCutShort(walk))).toEqual([]);
  }));

test('equally many walks start from each event, and take its followers without replacement', () =>
  forAllWalks((walks, { follows, rounds, length }) => {
    const byStart = groupBy(walks, ([first]) => first);
    for (const [first, next] of follows) {
      const seconds = new Set(byStart.get(first).flatMap((walk) => walk.slice(1, 2)));
      expect([byStart.get(first).length, seconds.size]).toEqual([
        rounds,
        length > 1 ? Math.min(rounds, next.length) : 0,
      ]);
    }
  }));

test('the same seed gives the same walks', () => forAllWalks((walks, { make }) => expect(make()).toEqual(walks)));

test("a model's walks go through menus and keep off what is not combined; bare events all follow each other", () => {
  const event = (id, follows, kind = 'system') => {
    const relations = { path: [], follows, enables: [], disables: [], changes: [], affects: [] };
    return { id, gesture: 'click', widget: id, window: 'page', kind, ...relations };
  };
  const events = [
    event('cut', ['menu', 'quit']),
    event('menu', ['paste'], 'structural'),
    event('paste', ['cut']),
    event('quit', [], 'terminal'),
  ];
  const model = { windows: [], initial: ['cut'], events, groups: [], skipped: [], background: [] };
  const options = { criterion: 'random', length: 3 };
  expect(generate(model, options).rows.map(String).sort()).toEqual(['cut,paste,cut', 'paste,cut,paste']);
  const { rows } = generate(['cut', 'paste'], { ...options, length: 2 });
  expect(rows.map(String).sort()).toEqual(['cut,cut', 'cut,paste', 'paste,cut', 'paste,paste']);
});
