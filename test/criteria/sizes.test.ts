import { expect, test } from '@playwright/test';
import { generateRows, leastRows, type RowCriterion } from '../../src/criteria/index.ts';
import { eventNames, uncovered } from './brute-force.ts';

// One case for each way of building. bench/suite-sizes.mjs has the slow ones.
const CASES: [how: string, RowCriterion, strength: number, events: number, length: number, mostRows: number][] = [
  ['polynomials over a prime', 'covering-array', 2, 11, 10, 121],
  ['polynomials over a power of two', 'covering-array', 2, 16, 10, 256],
  ['polynomials over a power of three', 'covering-array', 2, 27, 10, 729],
  ['the extra column of even fields', 'covering-array', 3, 8, 10, 512],
  ['a product of arrays', 'covering-array', 2, 20, 5, 400],
  ['a check digit', 'covering-array', 3, 6, 4, 216],
  ['an ordered design', 'covering-array', 3, 10, 10, 1215],
  ['a hash family', 'covering-array', 3, 5, 10, 225],
  ['a larger field, shrunk', 'covering-array', 2, 10, 10, 120],
  ['a de Bruijn sequence', 't-cover', 2, 35, 10, 137],
  ['a de Bruijn sequence', 't-cover', 5, 5, 10, 521],
  ['swapped tails', 't-star-cover', 2, 14, 10, 22],
  ['swapped tails', 't-star-cover', 2, 35, 10, 137],
  ['swapped tails', 't-star-cover', 3, 11, 10, 167],
  ['greedy rows, shrunk', 't-plus-cover', 2, 14, 10, 13],
  ['greedy rows, shrunk', 't-plus-cover', 2, 27, 10, 43],
];

for (const [how, criterion, strength, eventCount, length, mostRows] of CASES) {
  test(`${how}: a ${criterion} of strength ${strength} over ${eventCount} events takes at most ${mostRows} rows`, () => {
    const events = eventNames(eventCount);
    const request = { criterion, strength, length, seed: 1, effort: 'quick' } as const;
    const rows = generateRows(events, request);
    expect(uncovered(events, rows, request)).toEqual([]);
    expect(rows.length).toBeLessThanOrEqual(mostRows);
  });
}

test('a full search does as well as the paper on five events', () => {
  const events = eventNames(5);
  const request = { criterion: 'covering-array', strength: 2, length: 10, seed: 1 } as const;
  const rows = generateRows(events, request);
  expect(uncovered(events, rows, request)).toEqual([]);
  expect(rows.length).toBeLessThanOrEqual(37);
});

test('the lower bound is the tuples over what one row can hold', () => {
  expect(leastRows(14, { criterion: 't-cover', strength: 2, length: 10 })).toBe(22);
  expect(leastRows(14, { criterion: 't-plus-cover', strength: 2, length: 10 })).toBe(6);
  expect(leastRows(14, { criterion: 't-star-cover', strength: 2, length: 10 })).toBe(22);
  expect(leastRows(14, { criterion: 't-star-cover', strength: 2, length: 3 })).toBe(196);
  expect(leastRows(14, { criterion: 'covering-array', strength: 3, length: 10 })).toBe(2744);
});
