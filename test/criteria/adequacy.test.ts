import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { type AdequacyRequest, generateRows, type MissingTuple, measureAdequacy } from '../../src/criteria/index.ts';
import { executedRun } from './arbitraries.ts';
import { CRITERIA, eventNames, isAdjacent, required, uncovered } from './brute-force.ts';
import { refusal } from './refusal.ts';

function fractions(events: string[], rows: Iterable<string[]>, request: AdequacyRequest) {
  const adequacy = measureAdequacy(events, rows, request);
  return CRITERIA.map((criterion) => `${adequacy[criterion].covered}/${adequacy[criterion].total}`);
}

function inWords({ events, consecutive, positions }: MissingTuple) {
  if (positions) return `${events} at ${positions}`;
  return `${events} ${consecutive ? 'adjacent' : 'apart'}`;
}

const rowsOf = (...rows: string[]) => rows.map((row) => row.split(' '));

test("gives the figures of the paper's worked example", () => {
  const rows = rowsOf('e1 e2 e1 e2 e2', 'e1 e1 e2 e1 e1', 'e2 e2 e2 e1 e2');
  expect(fractions(eventNames(2), rows, { strength: 2, length: 5 })).toEqual(['4/4', '4/4', '8/8', '28/40']);
  expect(fractions(eventNames(2), rows, { strength: 3, length: 5 })).toEqual(['7/8', '7/8', '14/16', '30/80']);
  const { missing } = measureAdequacy(eventNames(2), rows, { strength: 3, length: 5, listMissing: 9 })['t-star-cover'];
  expect(missing.map(inWords)).toEqual(['e1,e1,e1 adjacent', 'e2,e1,e1 apart']);
});

test('rows as long as the strength have no gaps, and so half a t-star-cover', () => {
  const rows = rowsOf('a a', 'a b', 'b a', 'b b');
  expect(fractions(['a', 'b'], rows, { strength: 2, length: 2 })).toEqual(['4/4', '0/4', '4/8', '4/4']);
});

test('an event of another group is a gap', () => {
  expect(fractions(['a', 'b'], rowsOf('a x b'), { strength: 2, length: 3 })).toEqual(['0/4', '1/4', '1/8', '1/12']);
});

test('rows may come from an iterator, and an event may be named twice', () => {
  const rows = rowsOf('a b a').values();
  expect(fractions(['a', 'b', 'a'], rows, { strength: 2, length: 3 })).toEqual(['2/4', '1/4', '3/8', '3/12']);
});

test('counts and lists what the brute-force checker does', () => {
  const isInfeasible = (tuple: readonly string[], consecutive: boolean) => tuple[0] === (consecutive ? 'e1' : 'e2');
  const property = fc.property(executedRun, ({ events, rows, strength, length }) => {
    const adequacy = measureAdequacy(events, rows, { strength, length, isInfeasible, listMissing: Infinity });
    for (const criterion of CRITERIA) {
      const { covered, total, infeasible, missing } = adequacy[criterion];
      const expected = uncovered(events, rows, { criterion, strength, length });
      expect(total).toBe(required(events, { criterion, strength, length }).length);
      expect(covered).toBe(total - expected.length);
      expect(missing.map(inWords).sort()).toEqual(expected.sort());
      const verdicts = missing.map((one) =>
        isInfeasible(one.events, one.consecutive ?? isAdjacent(one.positions ?? [])),
      );
      expect(missing.map((one) => one.infeasible)).toEqual(verdicts);
      expect(infeasible).toBe(verdicts.filter(Boolean).length);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});

test('lists feasible tuples first and no more than asked, but counts all that are infeasible', () => {
  const request = { strength: 2, length: 2, isInfeasible: (tuple: readonly string[]) => tuple[0] === 'a' };
  expect(measureAdequacy(['a', 'b'], rowsOf('b a'), { ...request, listMissing: 2 })['t-cover']).toEqual({
    covered: 1,
    total: 4,
    infeasible: 2,
    missing: [
      { events: ['b', 'b'], consecutive: true, infeasible: false },
      { events: ['a', 'a'], consecutive: true, infeasible: true },
    ],
  });
  expect(measureAdequacy(['a', 'b'], [], request)['t-cover'].missing).toEqual([]);
});

test('measures thousands of rows over 200 events', () => {
  const events = eventNames(200);
  const rows = generateRows(events, { criterion: 't-cover', strength: 2, length: 10, seed: 1 });
  expect(fractions(events, rows, { strength: 2, length: 10 })[0]).toBe('40000/40000');
});

test('refuses what it cannot measure', () => {
  const measure = (strength: number, length: number) => () =>
    measureAdequacy(eventNames(200), [], { strength, length });
  expect(refusal(measure(3, 2))).toMatch(/^bad-option: .* Raise the length/);
  expect(refusal(measure(4, 10))).toMatch(/^too-large: .* 1,600,000,000 tuples/);
  expect(refusal(measure(3, 20))).toMatch(/^too-large: .* 9,120,000,000 requirements/);
});
