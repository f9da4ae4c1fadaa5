import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import type { PlannedTest, Tag } from '../../src/model/matrix.ts';
import { seededRandom } from '../../src/model/random.ts';
import type { Figures, StudyResult } from '../../src/model/study.ts';
import { converge } from '../../src/study/converge.ts';
import { scoreCriteria } from '../../src/study/experiments/criterion-scores.ts';
import { orderOfWork } from '../../src/study/experiments/order.ts';
import { drawRandomSuites, suiteSizes } from '../../src/study/experiments/random-suites.ts';
import { successRatios } from '../../src/study/experiments/success.ts';
import { kills } from '../../src/study/firsts.ts';
import { analyse, planPool } from '../../src/study/index.ts';
import { PrefixSets, prefixOf } from '../../src/study/prefixes.ts';
import { allPairs, endsWith, matrixOf, names, oneEach, type Trigger } from './synthetic.ts';

const EVENTS = names(8);
const poolOf = (events: string[], steps: number) =>
  planPool({ events, groups: [], smoke: allPairs(events), steps, seed: 1 }).tests;
const planned = (row: string, ...tags: Tag[]): PlannedTest => ({ row: [...row], tags });
const eachPair = (events: string[]) => Object.fromEntries(allPairs(events).map((pair) => [pair, endsWith(...pair)]));
const after =
  (length: number): Trigger =>
  (ran) =>
    ran.length >= length;

function resultOf(results: StudyResult[], id: string) {
  const result = results.find((one) => one.id === id);
  if (!result) throw new Error(`There is no result ${id}.`);
  return result;
}

function column({ table }: Figures, name: string) {
  expect(table.columns).toContain(name);
  return table.rows.map((row) => row[table.columns.indexOf(name)]);
}

test('an app with one fault for each event: only running every event matters', () => {
  const matrix = matrixOf(EVENTS, poolOf(EVENTS, 2400), { faults: oneEach(EVENTS), code: oneEach(EVENTS) });
  const results = analyse(matrix, 1);
  const result = (id: string) => resultOf(results, id);
  for (const id of ['suite-size', 'test-length']) {
    expect(result(id).advice).toMatch(/no variance/);
    expect(result(id).plot).toBeUndefined();
  }
  expect(result('execution-cost').advice).toMatch(/buy no further fault/);
  expect(column(result('new-faults-by-length'), 'new faults')).toEqual([8, ...Array(18).fill(0)]);
  expect(column(result('event-composition'), 'faults lost')).toEqual(Array(8).fill(1));
  expect(column(result('event-composition'), 'faults never found without it')).toEqual(Array(8).fill(1));
  expect(column(result('success-ratios'), 'success ratio')).toEqual(Array(8).fill(1));
  expect(column(result('fault-depth'), 'fewest events')).toEqual(Array(8).fill(1));
  // There are no conditions, so their coverage is undefined.
  expect(column(result('coverage-size-ignored'), 'tau')).toEqual([1, 1, 1, null, 1, 1, 1, null]);
  expect(column(result('coverage-kinds'), 'Pearson')).toEqual([1, 1, null, 1, null, null]);
});

test('an app with one fault for each pair, and a deep one: size and length both matter', () => {
  const faults = { ...eachPair(EVENTS), deep: after(15), never: () => false };
  const matrix = matrixOf(EVENTS, poolOf(EVENTS, 2400), { faults, code: oneEach(EVENTS) });
  const results = analyse(matrix, 1);
  const result = (id: string) => resultOf(results, id);
  expect(results.filter(({ plot }) => !plot)).toEqual([]);
  for (const id of ['suite-size', 'test-length']) {
    const means = column(result(id), 'mean') as number[];
    expect(means.at(-1)).toBeGreaterThan(2 * (means[0] ?? 0));
    expect(result(id).advice).toMatch(/explains \d+% of the variance: ANOVA F\(\d+, \d+\) = [\d,.]+, p < 0.001/);
  }
  // Every walk starts with another pair, so the 40 shortest tests find 40 faults.
  expect(result('length-at-equal-cost').table.rows[0]).toEqual([2, 40, 40]);
  expect(result('fault-depth').table.rows[0]).toEqual(['deep', 'deep', 15, 40]);
  expect(result('fault-depth').advice).toMatch(/^Of the 65 faults found, 64 are shallow, and 64 show within 2/);
  const criteria = column(result('criteria'), 'criterion');
  const found = column(result('criteria'), 'faults found');
  expect(found.filter((_, row) => criteria[row] !== 't-plus-cover')).toEqual(Array(6).fill(64));
  expect(column(result('criteria'), 'adequacy')).toEqual(Array(8).fill(1));
  expect(column(result('raw-score-by-size'), 'tests')).toEqual([3, 10, 30, 100]);
  expect(column(result('raw-score-by-size'), 'max').at(-1)).toBe(1);
});

test('without a kill, only the kinds of coverage can be compared', () => {
  const matrix = matrixOf(EVENTS, poolOf(EVENTS, 400), { faults: oneEach(EVENTS), code: oneEach(EVENTS) });
  // Kills of a fault that is not listed do not count.
  const results = analyse({ ...matrix, faults: [] }, 1);
  expect(results.filter(({ plot }) => plot).map(({ id }) => id)).toEqual(['coverage-kinds']);
  expect(resultOf(results, 'suite-size').advice).toMatch(/No test found a fault/);
});

test('a few walks are too few, and the same seed gives the same results', () => {
  const matrix = matrixOf(EVENTS, poolOf(EVENTS, 100), { faults: oneEach(EVENTS) });
  expect(resultOf(analyse(matrix, 1), 'suite-size').advice).toMatch(/takes 10 walks, and the pool has 8/);
  expect(analyse(matrix, 2)).toEqual(analyse(matrix, 2));
});

test('any pool gives every result as plain data, with plots that name its columns', () => {
  const apps = fc.record({
    count: fc.integer({ min: 1, max: 6 }),
    steps: fc.nat(700),
    feasible: fc.nat(6),
    longest: fc.constantFrom(1, 3, 20),
    depths: fc.array(fc.nat(4), { maxLength: 6 }),
  });
  const property = fc.property(apps, ({ count, steps, feasible, longest, depths }) => {
    const events = names(count);
    const faults = { ...eachPair(events.slice(1, 3)), ...Object.fromEntries(depths.map(after).entries()) };
    const isFeasible = (event: string, ran: readonly string[]) =>
      events.indexOf(event) < feasible && ran.length < longest;
    const results = analyse(matrixOf(events, poolOf(events, steps), { faults, code: faults, isFeasible }), 1);
    expect(results).toHaveLength(17);
    expect(JSON.parse(JSON.stringify(results))).toEqual(results);
    expect(JSON.stringify(results)).not.toMatch(/NaN|undefined|Infinity/);
    const misfits = results.filter(({ table: { columns, rows }, plot }) => {
      const named = Object.entries(plot ?? {}).filter(([key]) => key !== 'kind' && key !== 'logX');
      return named.some(([, name]) => !columns.includes(name)) || rows.some((row) => row.length !== columns.length);
    });
    expect(misfits).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test('bit sets count what a plain set counts', () => {
  const faults = eachPair(EVENTS);
  const { tests } = matrixOf(EVENTS, poolOf(EVENTS, 600), { faults });
  const sets = new PrefixSets(tests, kills);
  const suites = fc.array(fc.tuple(fc.constantFrom(...tests), fc.nat(20)));
  const property = fc.property(suites, (suite) => {
    const found = suite.flatMap(([one, length]) => kills(one).flatMap(([id, at]) => (at <= length ? [id] : [])));
    return sets.count(suite.map(([one, length]) => prefixOf(one, length))) === new Set(found).size;
  });
  fc.assert(property, { seed: 1 });
});

test('drawing stops after a round that moves no quartile, or is given up', () => {
  expect(converge(1, () => [7])).toMatchObject({ draws: 200, converged: true });
  let rising = 0;
  expect(converge(2, () => [7, rising++])).toMatchObject({ draws: 2000, converged: false });
});

test('a success ratio counts the runs of an event up to the kill', () => {
  const matrix = matrixOf([...'ab'], [planned('babbb'), planned('bb')], { faults: { f: endsWith('a', 'b') } });
  expect(column(successRatios(matrix), 'success ratio')).toEqual([1 / 4]);
});

test('a tagged start ends earlier where an event was dropped, and walks get as many events', () => {
  const tests = [
    planned('axbb', { criterion: 'smoke', strength: 2, length: 2 }),
    planned('bbbb', { criterion: 'random', length: 4 }),
  ];
  const faults = { first: after(1), second: after(2) };
  const matrix = matrixOf([...'abx'], tests, { faults, isFeasible: (event) => event !== 'x' });
  expect(scoreCriteria(matrix, seededRandom(1))).toMatchObject([
    { criterion: 'smoke', events: 1, steps: 5, adequacy: 0, faults: 1, random: { faults: 1, alike: true } },
  ]);
});

test('scores leave out equivalent mutants, and the normalized one seeded builds too', () => {
  const faults = { a: endsWith('a'), b: endsWith('b'), build: after(0), equivalent: () => false };
  const reach = { a: after(0), b: after(0), equivalent: after(0) };
  const tests = ['aa', 'aa', 'aa', 'bb'].map((row) => planned(row));
  const matrix = matrixOf([...'ab'], tests, { faults, reach });
  matrix.faults[2] = { id: 'build', label: 'build', build: true };
  const scores = drawRandomSuites(matrix, seededRandom(1)).map(({ raw, normalized }) => String([raw, normalized]));
  expect(new Set(scores)).toEqual(new Set([String([2 / 3, 1 / 2]), '1,1']));
  expect(suiteSizes(3000)).toEqual([3, 10, 30, 100, 300, 1000]);
});

test('short first stays where faults are shallow, and goes where they are deep', () => {
  const pool = poolOf(EVENTS, 2400);
  const adviceFor = (faults: Record<string, Trigger>) =>
    orderOfWork(matrixOf(EVENTS, pool, { faults }), seededRandom(1));
  const atStart = Object.fromEntries(EVENTS.map((event) => [event, (ran: readonly string[]) => ran[0] === event]));
  // Eight tests of five steps each, in a random order.
  expect(adviceFor(atStart).advice).toMatch(/short first 2[23];.*No order finds faults sooner/);
  const deep = adviceFor(Object.fromEntries([11, 12, 13, 14, 15].map((length) => [length, after(length)])));
  expect(deep.advice).toMatch(/long first 17;.*long first finds faults sooner than short first/);
  expect(column(deep, 'faults found').at(-1)).toBe(5);
});
