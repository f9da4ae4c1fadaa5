import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { type InputRequest, inputRows } from '../../src/criteria/inputs/index.ts';
import type { InputRow, InputSpec } from '../../src/model/partitions.ts';
import { refusal } from '../criteria/refusal.ts';
import { everyRow, heldBy, invalidIn, isLawful, partitionsOf, partsOf } from './brute-force.ts';

// The numbers of blocks in Tables 1 and 2 of Offutt and Alluri's study, and the two bases of its Table 4.
const TABLE_1 = [4, 4, 5, 3, 4, 4, 3, 7, 4, 4, 3, 3, 3, 3, 3, 6, 8, 3, 5, 6, 5, 5, 5, 5, 3, 3, 3, 4, 2];
const TABLE_2 = [2, 2, 4, 4, 2, 3, 4];
const BASES = [{}, { p0: 'b1', p2: 'b3', p4: 'b1', p6: 'b1' }];

const PAIRWISE = { criterion: 'pairwise', seed: 1, effort: 'quick' } as const;

const specs = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 }).chain((levels) => {
  const partitions = partitionsOf(levels);
  const some = (least: number, most: number, from = 0) =>
    fc
      .subarray(Object.keys(partitions), { minLength: least, maxLength: Math.min(most, levels.length) })
      .chain((names) =>
        fc.tuple(
          ...names.map((name) =>
            fc.subarray(partitions[name].slice(from), { minLength: 1 - from }).map((blocks) => [name, blocks]),
          ),
        ),
      )
      .map(Object.fromEntries);
  const constraint = fc.oneof(
    fc.record({ never: some(Math.min(2, levels.length), 3) }),
    fc.record({ when: some(1, 2), only: some(1, 2) }),
    fc.record({ when: some(1, 1), never: some(1, 1) }),
  );
  return fc.record({
    partitions: fc.constant(partitions),
    invalid: some(0, 2, 1),
    constraints: fc.array(constraint, { maxLength: 4 }),
  });
});

const lawfulRows = (spec: InputSpec) => everyRow(spec).filter((row) => isLawful(row, spec));
const isSatisfiable = (spec: InputSpec) => lawfulRows(spec).some((row) => invalidIn(row, spec).length === 0);
const changes = (one: InputRow, other: InputRow) => Object.keys(one).filter((name) => one[name] !== other[name]);

test("the paper's Table 2 takes 15, 30 and 16 rows", () => {
  const spec = { partitions: partitionsOf(TABLE_2), bases: BASES };
  expect(inputRows(spec, { criterion: 'base-choice', seed: 1 }).rows).toHaveLength(15);
  expect(inputRows(spec, { criterion: 'multiple-base-choice', seed: 1 }).rows).toHaveLength(30);
  for (let seed = 1; seed <= 10; seed++) expect(inputRows(spec, { ...PAIRWISE, seed }).rows).toHaveLength(16);
});

test("the paper's Table 1 takes 56 pairwise rows, which is the least possible", () => {
  const spec = { partitions: partitionsOf(TABLE_1) };
  const { rows } = inputRows(spec, PAIRWISE);
  const blocks = TABLE_1.reduce((sum, level) => sum + level);
  const pairs = TABLE_1.reduce((sum, level) => sum + level * (blocks - level), 0) / 2;
  expect(rows).toHaveLength(56);
  expect(heldBy(rows, 2, spec).size).toBe(1 + blocks + pairs);
});

test('an orthogonal array is used where it fits', () => {
  const spec = { partitions: partitionsOf([7, 7, 7, 7, 7, 7, 7, 6]) };
  const { rows } = inputRows(spec, PAIRWISE);
  expect(rows).toHaveLength(49);
  expect(heldBy(rows, 2, spec).size).toBe(1 + 55 + 21 * 49 + 7 * 42);
});

test('the seed alone decides the rows', () => {
  const rowsOf = (seed: number) => inputRows({ partitions: partitionsOf(TABLE_2) }, { ...PAIRWISE, seed }).rows;
  expect(rowsOf(5)).toEqual(rowsOf(5));
  expect(rowsOf(5)).not.toEqual(rowsOf(6));
});

test('t-wise rows are lawful and hold all that lawful rows can', () => {
  const property = fc.property(
    specs.filter(isSatisfiable),
    fc.integer({ min: 1, max: 3 }),
    fc.integer(),
    (spec, strength, seed) => {
      const { rows } = inputRows(spec, { criterion: 'covering-array', strength, seed, effort: 'quick' });
      expect(rows.filter((row) => !isLawful(row, spec))).toEqual([]);
      expect([...heldBy(rows, strength, spec)].sort()).toEqual([...heldBy(lawfulRows(spec), strength, spec)].sort());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test('all that no row can hold is listed by a smallest part, with just the constraints that cause it', () => {
  const property = fc.property(specs.filter(isSatisfiable), fc.integer({ min: 1, max: 3 }), (spec, strength) => {
    const { ruledOut } = inputRows(spec, { criterion: 'covering-array', strength, seed: 1, effort: 'quick' });
    const possible = heldBy(lawfulRows(spec), strength, spec);
    const listed = new Set(ruledOut.map(({ blocks }) => JSON.stringify(blocks)));
    const all = heldBy(
      everyRow(spec).filter((row) => invalidIn(row, spec).length <= 1),
      strength,
      spec,
    );
    const isListed = (key: string) =>
      partsOf(JSON.parse(key), strength).some((part) => listed.has(JSON.stringify(part)));
    expect([...all].filter((key) => !possible.has(key) && !isListed(key))).toEqual([]);
    for (const { blocks, constraints } of ruledOut) {
      const isPossibleUnder = (numbers: number[]) =>
        lawfulRows({ ...spec, constraints: numbers.map((number) => spec.constraints[number - 1]) }).some(
          (row) => changes(blocks, row).length === 0 && invalidIn(row, spec).every((name) => name in blocks),
        );
      expect(isPossibleUnder(constraints)).toBe(false);
      expect(constraints.every((spared) => isPossibleUnder(constraints.filter((one) => one !== spared)))).toBe(true);
      expect(partsOf(blocks, strength).filter((part) => listed.has(JSON.stringify(part)))).toEqual([blocks]);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('base choice has each possible block in a lawful row that differs from the base no more than it must', () => {
  const property = fc.property(specs.filter(isSatisfiable), (spec) => {
    const { rows } = inputRows(spec, { criterion: 'base-choice', seed: 1 });
    const lawful = lawfulRows(spec);
    expect(rows.filter((row) => !isLawful(row, spec))).toEqual([]);
    expect(rows[0]).toEqual(lawful.find((row) => invalidIn(row, spec).length === 0));
    for (const block of [...heldBy(lawful, 1, spec)].map((key) => JSON.parse(key))) {
      const holds = (row: InputRow) =>
        changes(block, row).length === 0 && invalidIn(row, spec).every((name) => name in block);
      const rivals = lawful.filter(holds).map((row) => changes(row, rows[0]));
      const isLeast = (changed: string[]) =>
        !rivals.some((fewer) => fewer.length < changed.length && fewer.every((name) => changed.includes(name)));
      expect(rows.filter(holds).some((row) => isLeast(changes(row, rows[0])))).toBe(true);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test('constraints that leave no valid row are refused', () => {
  const property = fc.property(
    specs.filter((spec) => !isSatisfiable(spec)),
    (spec) => {
      expect(refusal(() => inputRows(spec, PAIRWISE))).toMatch(/contradiction/);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 30 });
});

test('a contradiction names its constraints and no others', () => {
  const constraints = [
    { when: { p0: ['b0'] }, only: { p1: ['b0'] } },
    { never: { p1: ['b1'], p2: ['b1'] } },
    { when: { p0: ['b1'] }, only: { p1: ['b0'] } },
    { never: { p1: ['b0'] } },
  ];
  const spec = { partitions: partitionsOf([2, 2, 2]), constraints };
  expect(refusal(() => inputRows(spec, PAIRWISE))).toMatch(/contradiction in constraints 1, 3 and 4:/);
});

for (const [words, levels, request] of [
  [/too-large.* 201 partitions/, Array(201).fill(2), {}],
  [/too-large.* 1,001 blocks in one partition/, [1001, 2], {}],
  [/too-large.* 90,000 rows/, [300, 300], {}],
  [/too-large.* combinations to cover/, TABLE_1, { criterion: 'covering-array', strength: 4 }],
  [/too-large.* combinations in all rows/, [200, 200, ...Array(40).fill(2)], {}],
  [/too-large.* 7 partitions in one combination/, TABLE_2, { criterion: 'covering-array', strength: 7 }],
  [/bad-option.* no strength 3. Use covering-array/, TABLE_2, { strength: 3 }],
] as [RegExp, number[], Partial<InputRequest>][]) {
  test(`it refuses with ${words}`, () => {
    expect(refusal(() => inputRows({ partitions: partitionsOf(levels) }, { ...PAIRWISE, ...request }))).toMatch(words);
  });
}
