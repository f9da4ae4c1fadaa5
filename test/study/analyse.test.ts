import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import type { Matrix } from '../../src/model/matrix.ts';
import { seededRandom } from '../../src/model/random.ts';
import type { Figures } from '../../src/model/study.ts';
import { aimedAt } from '../../src/study/aiming.ts';
import { drawRandomSuites, suiteSizes } from '../../src/study/experiments/random-suites.ts';
import { successRatios } from '../../src/study/experiments/success.ts';
import { kills } from '../../src/study/firsts.ts';
import { analyse } from '../../src/study/index.ts';
import { PrefixSets, prefixOf } from '../../src/study/prefixes.ts';
import { type App, allPairs, endsWith, matrixOf, names, oneEach, poolOf, type Trigger } from './synthetic.ts';

const planned = (row: string) => ({ kind: 'random walks' as const, row: [...row] });
const eachOf = (tuples: string[][]) => Object.fromEntries(tuples.map((tuple) => [tuple, endsWith(...tuple)]));
const after =
  (length: number): Trigger =>
  (ran) =>
    ran.length >= length;

function byId(matrix: Matrix, coverMatrix = matrix) {
  return Object.fromEntries(analyse({ matrix, coverMatrix }, 1).map((result) => [result.id, result]));
}

function studyOf(events: string[], steps: number, groups: string[][], app: App) {
  return byId(matrixOf(events, poolOf(events, steps, groups), app));
}

function column({ table }: Figures, name: string) {
  expect(table.columns).toContain(name);
  return table.rows.map((row) => row[table.columns.indexOf(name)]);
}

test('an app with one fault for each event is too easy to tell suites apart', () => {
  const events = names(12);
  const study = studyOf(events, 240, [], { faults: oneEach(events), code: oneEach(events) });
  for (const id of ['length-at-equal-cost', 'criteria-against-random'])
    expect(study[id].advice).toMatch(
      /: 0 points \(-25 to 25\) of 12 faults in 2\d\d steps. Both find nearly all.*too easy/,
    );
  expect(study['strength-at-equal-cost'].advice).toMatch(/has 0 tests of the 3-covers.*too small/);
  expect(study['strength-at-equal-cost'].plot).toBeUndefined();
  expect(column(study['event-composition'], 'faults that no other event shows')).toEqual(Array(12).fill(1));
  expect(column(study['success-ratios'], 'success ratio')).toEqual(Array(12).fill(1));
  expect(column(study['fault-depth'], 'fewest events')).toEqual(Array(12).fill(1));
  // There are no conditions, so their coverage is undefined.
  expect(column(study['coverage-size-ignored'], 'tau').slice(0, 4)).toEqual([1, 1, 1, null]);
  expect(study['coverage-size-fixed'].advice).toMatch(/size fixed: 1 \(0.\d+ to 1\).*fair stand-in/);
});

test('faults of three events inside a group go to strength 3, and not to blind rows', () => {
  const [events, group] = [names(40), names(4)];
  const triples = allPairs(group).flatMap((pair) => group.map((last) => [...pair, last]));
  const study = studyOf(events, 200, [group], { faults: eachOf(triples), code: oneEach(events.slice(4)) });
  expect(column(study['strength-at-equal-cost'], 'share of the first')).toEqual([1]);
  expect(study['strength-at-equal-cost'].advice).toMatch(/Prefer the 3-covers/);
  expect(column(study['position-at-equal-cost'], 'share of the first')[0]).toBeLessThan(1);
  expect(study['criteria-against-random'].advice).toMatch(/they find \d faults?, too few to tell/);
  expect(study['coverage-size-fixed'].advice).toMatch(/cannot stand in for the score/);
});

test("strength is judged on the covers' own faults, even where the pool's are too few", () => {
  const [events, group] = [names(40), names(4)];
  const triples = allPairs(group).flatMap((pair) => group.map((last) => [...pair, last]));
  const pool = poolOf(events, 200, [group]);
  const study = byId(matrixOf(events, pool, { faults: {} }), matrixOf(events, pool, { faults: eachOf(triples) }));
  expect(study['strength-at-equal-cost'].advice).toMatch(/of 64 faults.*Prefer the 3-covers/);
  expect(study.criteria.advice).toMatch(/found 0 faults/);
});

test('what the steered walks find does not count for the tests that follow them', () => {
  const [events, group] = [names(40), names(8)];
  const pool = [...poolOf(events, 200, [group]), { kind: 'steered walks' as const, row: events }];
  const study = byId(matrixOf(events, pool, { faults: { ...oneEach(events), ...eachOf(allPairs(group)) } }));
  // Of the group's 64 pairs, the walk has the 7 of neighbours.
  expect(column(study['past-the-walks'], 'faults that either finds')).toEqual([57, 57]);
});

test('faults of two events inside a group go to its pairs, and late ones to long tests', () => {
  const [events, group] = [names(40), names(8)];
  const late = Object.fromEntries(events.map((event) => [event, (ran) => ran.length > 10 && ran.at(-1) === event]));
  const study = studyOf(events, 200, [group], { faults: { ...eachOf(allPairs(group)), ...late } });
  expect(study['learned-interactions'].advice).toMatch(
    /Group pairs against blind array: \+\d+ points[^.]*\. Prefer the group pairs/,
  );
  expect(study['length-at-equal-cost'].advice).toMatch(/Prefer the random walks/);
  expect(
    column(study['test-length'], 'new faults')
      .slice(9)
      .reduce((a, b) => a + b),
  ).toBeGreaterThan(30);
});

test('aiming pays where an event runs the function, and not where the load does', () => {
  const events = names(150);
  const faults = oneEach(events.slice(0, 60));
  const gainWith = (code) => studyOf(events, 120, [], { faults, code }).aiming.keyFigures[0];
  expect(gainWith(faults).low).toBeGreaterThan(0);
  expect(gainWith(Object.fromEntries(events.map((event) => [event, after(0)]))).value).toBe(0);
});

test('a test is not aimed by what only it has shown', () => {
  const { tests, faults } = matrixOf([...'abc'], ['ab', 'cb', 'ca'].map(planned), {
    faults: { f: endsWith('a', 'b') },
    code: { f: endsWith('a', 'b') },
  });
  expect(aimedAt(faults[0], tests)).toEqual([tests[1]]);
});

test('with few kills, only the kinds of coverage can be compared', () => {
  const events = names(12);
  const matrix = matrixOf(events, poolOf(events, 72), { faults: oneEach(events), code: oneEach(events) });
  // Kills of a fault that is not listed do not count.
  const few = { ...matrix, faults: matrix.faults.slice(0, 9) };
  const results = Object.values(byId(few));
  expect(results.filter(({ plot }) => plot).map(({ id }) => id)).toEqual(['coverage-kinds']);
  expect(results[0]?.advice).toMatch(/found 9 faults, and it takes 10/);
  expect(Object.values(byId(few))).toEqual(results);
});

test('any pool gives every result as plain data, with plots that name its columns and figures inside their intervals', () => {
  const apps = fc.record({
    count: fc.integer({ min: 1, max: 6 }),
    steps: fc.nat(130),
    feasible: fc.nat(6),
    longest: fc.constantFrom(1, 3, 20),
    depths: fc.array(fc.nat(4), { minLength: 9, maxLength: 14 }),
  });
  const property = fc.property(apps, ({ count, steps, feasible, longest, depths }) => {
    const events = names(count);
    const faults = { ...eachOf(allPairs(events.slice(1, 3))), ...Object.fromEntries(depths.map(after).entries()) };
    const isFeasible = (event: string, ran: readonly string[]) =>
      events.indexOf(event) < feasible && ran.length < longest;
    const results = Object.values(studyOf(events, steps, [events], { faults, code: faults, isFeasible }));
    expect(results).toHaveLength(18);
    expect(JSON.parse(JSON.stringify(results))).toEqual(results);
    expect(JSON.stringify(results)).not.toMatch(/NaN|undefined|Infinity/);
    const misfits = results.filter(({ table: { columns, rows }, plot, keyFigures }) => {
      const named = Object.entries(plot ?? {}).filter(([key]) => key !== 'kind' && key !== 'logX');
      return (
        named.some(([, name]) => !columns.includes(name)) ||
        rows.some((row) => row.length !== columns.length) ||
        keyFigures.some(({ value, low, high }) => !(low <= value && value <= high)) ||
        !plot !== (keyFigures.length === 0)
      );
    });
    expect(misfits).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test('bit sets count what a plain set counts', () => {
  const events = names(8);
  const { tests } = matrixOf(events, poolOf(events, 200), { faults: eachOf(allPairs(events)) });
  const sets = new PrefixSets(tests, kills);
  const suites = fc.array(fc.tuple(fc.constantFrom(...tests), fc.nat(20)));
  const property = fc.property(suites, (suite) => {
    const found = suite.flatMap(([one, length]) => kills(one).flatMap(([id, at]) => (at <= length ? [id] : [])));
    return sets.count(suite.map(([one, length]) => prefixOf(one, length))) === new Set(found).size;
  });
  fc.assert(property, { seed: 1 });
});

test('a success ratio counts the runs of an event up to the kill', () => {
  const matrix = matrixOf([...'ab'], [planned('babbb'), planned('bb')], { faults: { f: endsWith('a', 'b') } });
  expect(column(successRatios(matrix), 'success ratio')).toEqual([1 / 4]);
});

test('scores leave out equivalent mutants, and the normalized one seeded builds too', () => {
  const faults = { a: endsWith('a'), b: endsWith('b'), build: after(0), equivalent: () => false };
  const reach = { a: after(0), b: after(0), equivalent: after(0) };
  const matrix = matrixOf([...'ab'], [...Array(11).fill('aa'), 'bb'].map(planned), { faults, reach });
  matrix.faults[2] = { id: 'build', label: 'build', build: true };
  const scores = drawRandomSuites(matrix, seededRandom(1)).suites.map(({ raw, normalized }) =>
    String([raw, normalized]),
  );
  expect(new Set(scores)).toEqual(new Set([String([2 / 3, 1 / 2]), '1,1']));
  expect(suiteSizes(1200)).toEqual([3, 10, 30, 100, 300]);
});
