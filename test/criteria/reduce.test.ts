import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { reduceRows } from '../../src/criteria/index.ts';
import { executedRun } from './arbitraries.ts';
import { CRITERIA, eventNames, gains, uncovered } from './brute-force.ts';
import { refusal } from './refusal.ts';

const letters = (...rows: string[]) => rows.map((row) => [...row]);
const EVENTS = { criterion: 'events', strength: 2, length: 10 } as const;

for (const criterion of CRITERIA) {
  test(`keeps the coverage of a ${criterion}, with no needless row and the best first`, () => {
    const property = fc.property(executedRun, ({ events, rows, strength, length }) => {
      const request = { criterion, strength, length };
      const kept = reduceRows(events, rows, request).map((index) => rows[index] ?? []);
      const left = uncovered(events, rows, request);
      expect(uncovered(events, kept, request)).toEqual(left);
      for (const index of kept.keys()) {
        expect(uncovered(events, kept.toSpliced(index, 1), request).length).toBeGreaterThan(left.length);
      }
      const added = gains(events, kept, request);
      expect(added).toEqual(added.toSorted((one, other) => other - one));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
}

test('`events` keeps each event once, whatever the strength', () => {
  expect(reduceRows([...'abc'], letters('a', 'c', 'ab', 'ba', 'x'), EVENTS)).toEqual([2, 1]);
});

test('drops an early pick that later ones make needless', () => {
  expect(reduceRows([...'abcdef'], letters('abcd', 'abe', 'cdf'), EVENTS)).toEqual([1, 2]);
});

test('prefers cheap rows, and takes free ones only if they add something', () => {
  const rows = letters('ab', 'a', 'b', 'x');
  expect(reduceRows([...'ab'], rows, EVENTS)).toEqual([0]);
  expect(reduceRows([...'ab'], rows, { ...EVENTS, costs: [9, 2, 0, 0] })).toEqual([2, 1]);
});

test('refuses more requirements than it can hold', () => {
  const request = { criterion: 'covering-array', strength: 3, length: 10 } as const;
  expect(refusal(() => reduceRows(eventNames(200), [], request))).toMatch(/^too-large: .* 960,000,000 requirements/);
});
