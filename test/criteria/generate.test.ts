import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { generateRows, leastRows, type RowRequest } from '../../src/criteria/index.ts';
import { CRITERIA, eventNames, gains, uncovered } from './brute-force.ts';
import { refusal } from './refusal.ts';

for (const criterion of CRITERIA) {
  const gap = criterion === 't-plus-cover' || criterion === 't-star-cover' ? 1 : 0;

  for (const { effort, mostEvents, mostStrength, mostSpare, numRuns } of [
    { effort: 'quick', mostEvents: 7, mostStrength: 3, mostSpare: 5, numRuns: 40 },
    { effort: 'quick', mostEvents: 3, mostStrength: 5, mostSpare: 3, numRuns: 15 },
    { effort: 'full', mostEvents: 3, mostStrength: 2, mostSpare: 3, numRuns: 12 },
  ] as const) {
    test(`a ${effort} ${criterion} is complete, up to ${mostEvents} events and strength ${mostStrength}`, () => {
      const property = fc.property(
        fc.integer({ min: 1, max: mostEvents }),
        fc.integer({ min: 1 + gap, max: mostStrength }),
        fc.integer({ min: gap, max: mostSpare }),
        fc.integer(),
        (eventCount, strength, spare, seed) => {
          const events = eventNames(eventCount);
          const request = { criterion, strength, length: strength + spare, seed, effort };
          const rows = generateRows(events, request);
          expect(uncovered(events, rows, request)).toEqual([]);
          expect(new Set(rows.map((row) => row.length))).toEqual(new Set([request.length]));
          expect(new Set(rows.flat())).toEqual(new Set(events));
          expect(rows.length).toBeGreaterThanOrEqual(leastRows(eventCount, request));
        },
      );
      fc.assert(property, { seed: 1, numRuns });
    });
  }

  test(`a ${criterion} of long rows is complete`, () => {
    const request = { criterion, strength: 2, length: 40, seed: 1, effort: 'quick' } as const;
    expect(uncovered(eventNames(6), generateRows(eventNames(6), request), request)).toEqual([]);
  });

  test(`no row of a ${criterion} adds more than the one before it`, () => {
    const events = eventNames(6);
    const request = { criterion, strength: 2, length: 5, seed: 1, effort: 'quick' } as const;
    const added = gains(events, generateRows(events, request), request);
    expect(added).toEqual(added.toSorted((one, other) => other - one));
  });
}

for (const criterion of [...CRITERIA, 'random'] as const) {
  test(`the seed alone decides the rows of ${criterion}`, () => {
    const rowsFor = (seed: number) =>
      generateRows(eventNames(6), { criterion, strength: 2, length: 6, seed, effort: 'quick' });
    expect(rowsFor(1)).toEqual(rowsFor(1));
    expect(rowsFor(1)).not.toEqual(rowsFor(2));
  });
}

test('the first quarter of a covering array holds every pair side by side', () => {
  const events = eventNames(11);
  const rows = generateRows(events, { criterion: 'covering-array', strength: 2, length: 10, seed: 1 });
  expect(uncovered(events, rows.slice(0, 30), { criterion: 't-cover', strength: 2, length: 10 })).toEqual([]);
});

test('random walks start evenly, and are as many as a t-cover has rows, rounded up', () => {
  const events = eventNames(14);
  const rows = generateRows(events, { criterion: 'random', strength: 2, length: 10, seed: 1 });
  expect(rows.map((row) => row.length)).toEqual(new Array(28).fill(10));
  for (const round of [rows.slice(0, 14), rows.slice(14)]) {
    expect(new Set(round.map((row) => row[0]))).toEqual(new Set(events));
  }
});

test('rows hold the very values that were given', () => {
  const event = { id: 1 };
  const [row] = generateRows([event], { criterion: 't-cover', strength: 1, length: 1, seed: 1 });
  expect(row?.[0]).toBe(event);
});

const REFUSED: [string, number, Partial<RowRequest>, RegExp][] = [
  ['no events', 0, {}, /^bad-option: There are no events/],
  ['strength 0', 3, { strength: 0 }, /^bad-option: The strength is 0/],
  ['a fractional length', 3, { length: 2.5 }, /^bad-option: The length is 2.5/],
  ['a strength above the length', 3, { strength: 11 }, /^bad-option: .* Raise the length/],
  ['a gap in a full row', 3, { criterion: 't-plus-cover', length: 2 }, /^bad-option: .* Raise the length/],
  ['a gap in one event', 3, { criterion: 't-star-cover', strength: 1 }, /^bad-option: .* Raise the strength/],
  ['too many rows', 200, { criterion: 'covering-array', strength: 3 }, /^too-large: .* 8,000,000 rows.* Lower the/],
  ['too many walks', 200, { criterion: 'random', strength: 4 }, /^too-large: .* 228,571,429 rows/],
  ['too many tuples', 200, { criterion: 't-plus-cover', strength: 3 }, /^too-large: .* 8,000,000 tuples/],
  ['too many positions', 3, { criterion: 'covering-array', strength: 3, length: 300 }, /^too-large: .* 4,455,100 sets/],
  ['a size beyond numbers', 10, { criterion: 't-plus-cover', strength: 900, length: 2000 }, /^too-large: .* 1e\+308/],
];

for (const [name, eventCount, change, message] of REFUSED) {
  test(`refuses ${name}`, () => {
    const request: RowRequest = { criterion: 't-cover', strength: 2, length: 10, seed: 1, ...change };
    expect(refusal(() => generateRows(eventNames(eventCount), request))).toMatch(message);
  });
}
