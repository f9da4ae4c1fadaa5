import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Feasibility, measureCriterion, rowsCovering, trialOf } from '../../src/criteria/index.ts';
import { executedRun } from './arbitraries.ts';

for (const criterion of ['t-cover', 't-star-cover', 'covering-array']) {
  test(`packed rows, and trials, each cover all that a ${criterion} lacks`, () => {
    const property = fc.property(executedRun, ({ events, rows, strength, length }) => {
      fc.pre(criterion !== 't-star-cover' || (strength > 1 && strength < length));
      const request = { criterion, strength, length, listMissing: Number.POSITIVE_INFINITY };
      const { missing, total } = measureCriterion(events, rows, request);
      const packed = rowsCovering(missing, length, events[0]);
      for (const patch of [packed, missing.map((tuple) => trialOf(tuple, events[0]))]) {
        expect(measureCriterion(events, [...rows, ...patch], request).covered).toBe(total);
        expect(patch.filter((row) => row.length > length)).toEqual([]);
      }
      expect(packed.length).toBeLessThanOrEqual(missing.length);
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });
}

test('with planned rows, only their tuples are required', () => {
  const request = { criterion: 't-cover', strength: 2, length: 3, planned: [[...'abc']], listMissing: 9 };
  expect(measureCriterion([...'abc'], [[...'abb']], request)).toMatchObject({
    covered: 1,
    total: 2,
    missing: [{ events: ['b', 'c'] }],
  });
});

const tried = (row, ran) => ({ row: [...row], ran: [...ran], steps: [...ran].map((event) => ({ event })) });

test('only a row that begins with a tuple shows it to be infeasible', () => {
  const { isInfeasible } = new Feasibility([tried('xyab', 'xya'), tried('cd', 'c'), tried('cxe', 'cx')]);
  expect(isInfeasible([...'ab'], true)).toBe(false);
  expect([isInfeasible([...'cd'], true), isInfeasible([...'cd'], false)]).toEqual([true, false]);
  expect([isInfeasible([...'ce'], true), isInfeasible([...'ce'], false)]).toEqual([false, true]);
  expect([isInfeasible([...'xcd'], true), isInfeasible([...'cxd'], true)]).toEqual([true, false]);
});

test('a pair that has run anywhere is feasible, and so are the tuples that hold it', () => {
  const { isInfeasible } = new Feasibility([tried('cd', 'c'), tried('xcd', 'xcd')]);
  expect(isInfeasible([...'ycd'], true)).toBe(false);
});
