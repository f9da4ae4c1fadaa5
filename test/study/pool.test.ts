import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { isRowCriterion, measureCriterion } from '../../src/criteria/index.ts';
import { groupBy } from '../../src/model/collections.ts';
import type { PoolPlan } from '../../src/model/matrix.ts';
import { LOAD_STEPS } from '../../src/model/shard.ts';
import { planPool, splitBudget } from '../../src/study/index.ts';
import { allPairs, names } from './synthetic.ts';

function plan(count: number, steps: number, groupSizes: number[] = [], seed = 1) {
  const events = names(count);
  const groups = groupSizes.map((size) => ({ name: `g${size}`, events: names(size) }));
  return planPool({ events, groups, smoke: allPairs(events), steps, seed });
}

function suitesOf({ tests }: PoolPlan) {
  const members = tests.flatMap(({ row, tags }) => tags.map((tag) => ({ tag, row: row.slice(0, tag.length) })));
  return groupBy(members, ({ tag }) => [tag.criterion, tag.strength, tag.group].filter(Boolean).join(' '));
}

const rowsOf = (pool: PoolPlan, suite: string) => (suitesOf(pool).get(suite) ?? []).map(({ row }) => row);

test('every event starts five walks of 20, which go on differently', () => {
  const pool = plan(6, 2500);
  const walks = rowsOf(pool, 'random');
  expect(walks.map((walk) => walk.length)).toEqual(Array(30).fill(20));
  expect(new Set(walks.map((walk) => String(walk.slice(0, 2)))).size).toBe(30);
  expect([...groupBy(walks, ([first]) => first).values()].map((own) => own.length)).toEqual(Array(6).fill(5));
  expect(pool.scaledDown.join(' ')).not.toMatch(/starts \d|smoke|strength 2/);
  expect(plan(6, 2500)).toEqual(pool);
});

test('a smoke test that starts another row is not recorded again', () => {
  const pool = plan(6, 2500);
  expect(rowsOf(pool, 'smoke 2').sort()).toEqual(allPairs(names(6)));
  expect(pool.tests.filter(({ row }) => row.length === 2)).toEqual([]);
});

test('a pool of about 5,000 steps on a typical app holds walks, covers and an array, and says what it lacks', () => {
  const pool = plan(20, 4931, [10]);
  expect([...suitesOf(pool).keys()]).toEqual(
    expect.arrayContaining([
      'random',
      'smoke 2',
      't-cover 2',
      't-plus-cover 2',
      't-star-cover 2',
      'covering-array 2 g10',
      'smoke 2 g10',
    ]),
  );
  expect(pool.scaledDown.join('\n')).toMatch(/starts 4 of the paper's 5.*a random \d+ of its 400.*strength 4 fits/s);
});

test('a small pool has fewer walks first, then shorter ones, then fewer starts', () => {
  expect(rowsOf(plan(30, 2000), 'random').map((walk) => walk.length)).toEqual(Array(30).fill(20));
  expect(plan(30, 900).scaledDown).toContain('The longest walk has 8 events, not 20.');
  expect(plan(30, 60).scaledDown).toContain('Only 10 of the 30 events start a walk.');
});

test('an array that does not fit gets shorter rows', () => {
  expect(plan(11, 2400).scaledDown.join(' ')).toMatch(/array over all events has rows of [4-9] events, not 10/);
});

test("a group's covers come with as many walks over the group", () => {
  const pool = plan(10, 3000, [4]);
  const walks = rowsOf(pool, 'random g4');
  expect(walks.length).toBeGreaterThanOrEqual(rowsOf(pool, 't-cover 3 g4').length);
  expect(new Set(walks.flat())).toEqual(new Set(names(4)));
});

test('the pool keeps to its steps, and every suite of a criterion meets it', () => {
  const requests = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.nat(1500), fc.nat(6), fc.nat());
  const property = fc.property(requests, ([count, steps, groupSize, seed]) => {
    const pool = plan(count, steps, [groupSize], seed);
    expect(pool.tests.reduce((total, { row }) => total + LOAD_STEPS + row.length, 0)).toBeLessThanOrEqual(steps);
    for (const members of suitesOf(pool).values()) {
      const { criterion, group, strength = 0, length = 0 } = members[0]?.tag ?? {};
      if (!isRowCriterion(criterion)) continue;
      const rows = members.map(({ row }) => row);
      const { covered, total } = measureCriterion(names(group ? groupSize : count), rows, {
        criterion,
        strength,
        length,
      });
      expect(covered).toBe(total);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('no events is refused', () => {
  expect(() => plan(0, 100)).toThrow(/no events to combine/);
});

test('the budget goes to pool and sample alike, until every mutant is in', () => {
  expect(splitBudget({ steps: 90_000, mutants: 400 })).toEqual({ poolSteps: 3956, sample: 79 });
  expect(splitBudget({ steps: 90_000, mutants: 12 })).toEqual({ poolSteps: 15_000, sample: 12 });
  expect(splitBudget({ steps: 9000, mutants: 0, builds: 4 })).toEqual({ poolSteps: 1500, sample: 0 });
  expect(splitBudget({ steps: 0, mutants: 400 })).toEqual({ poolSteps: 0, sample: 1 });
});

test('a small budget leaves half of its steps for the faults', () => {
  expect(splitBudget({ steps: 180, mutants: 10 }).poolSteps).toBe(30);
});
