import { expect, test } from '@playwright/test';
import { uniq } from 'es-toolkit/array';
import { measureCriterion } from '../../src/criteria/index.ts';
import { groupBy } from '../../src/model/collections.ts';
import { COVER_KINDS, SUITE_KINDS } from '../../src/model/matrix.ts';
import { seededRandom } from '../../src/model/random.ts';
import { ALL_KINDS, COVERS_ALONE, planPool, StepShares, sampleMutants } from '../../src/study/index.ts';
import { names } from './synthetic.ts';

const EVENTS = names(12);
/** Each event is followed by the next six. */
const FOLLOWS = new Map(EVENTS.map((event, index) => [event, [...EVENTS, ...EVENTS].slice(index + 1, index + 7)]));
const plan = (groups: string[][] = [], follows = FOLLOWS) =>
  planPool({ follows, groups: groups.map((events) => ({ name: '', events })), groupPairs: [], seed: 1 });

test('every event starts five walks of 20 along the edges, and the short walks take no edge twice', () => {
  const { rows } = plan();
  const edges = [...FOLLOWS].flatMap(([first, next]) => next.map((second) => `${first},${second}`));
  const walks = rows['random walks'];
  expect(walks.map(({ length }) => length)).toEqual(Array(60).fill(20));
  const taken = walks.flatMap((walk) => walk.slice(1).map((next, index) => `${walk[index]},${next}`));
  expect(new Set(taken)).toEqual(new Set(edges));
  expect(rows['short walks'].map(String).sort()).toEqual(edges.sort());
  expect(plan()).toEqual(plan());
});

test('the suites for strength and position are whole, as large as each other, and over the same events', () => {
  const { rows } = plan([EVENTS.slice(0, 7), EVENTS.slice(0, 5), ['e9', 'gone']]);
  const groups = [rows['2-covers'].slice(0, 4), rows['2-covers'].slice(-4)].map((some) => uniq(some.flat()));
  expect(groups.map(({ length }) => length)).toEqual([4, 3]);
  expect(uniq(groups.flat()).sort()).toEqual(EVENTS.slice(0, 7));
  const suites = [
    ['2-covers', 't-cover', 2],
    ['3-covers', 't-cover', 3],
    ['group arrays', 'covering-array', 2],
  ] as const;
  for (const [kind, criterion, strength] of suites) {
    expect(rows[kind]).toHaveLength(rows['2-covers'].length);
    for (const events of groups) {
      const { covered, total } = measureCriterion(events, rows[kind], { criterion, strength, length: 6 });
      expect(covered).toBe(total);
    }
  }
});

test('no events is refused', () => {
  expect(() => plan([], new Map())).toThrow(/no events to combine/);
});

test('after any round the kinds have had equal steps, to within a test, however recording lengthens their rows', () => {
  const tests = Object.fromEntries(
    SUITE_KINDS.map((kind, index) => [kind, Array(500).fill({ length: 2 + 2 * index })]),
  );
  const shares = new StepShares(tests, 600);
  const spent = Object.fromEntries(SUITE_KINDS.map((kind) => [kind, 0]));
  for (let round = shares.next(); round.length > 0; round = shares.next()) {
    for (const { kind, index } of round) {
      const steps = tests[kind][index].length * (kind === 'blind array' ? 3 : 1);
      shares.charge(kind, steps);
      spent[kind] += 4 + steps;
    }
    expect(Math.max(...Object.values(spent)) - Math.min(...Object.values(spent))).toBeLessThan(2 * 22);
  }
  expect(Math.min(...Object.values(spent))).toBeGreaterThanOrEqual(600);
});

const KINDS = SUITE_KINDS.flatMap((kind) => Array(20).fill(kind));
const mutant = (id: string, infecting: number[], owner = id) => ({ id, owner, infecting });
const sampleOf = (mutants) => sampleMutants(mutants, new Map(KINDS.entries()), ALL_KINDS, seededRandom(1));
const RARE = names(100).map((id, index) => mutant(id, [index], `function ${index % 10}`));

test('the sample leaves out what many tests infect, but not what only one kind is good at', () => {
  const ofOneKind = SUITE_KINDS.map((kind) =>
    mutant(
      kind,
      [...KINDS.keys()].filter((index) => KINDS[index] === kind),
    ),
  );
  const { sample, note } = sampleOf([...RARE, ...ofOneKind, mutant('common', [...KINDS.keys()]), mutant('never', [])]);
  expect(sample.toSorted()).toEqual([...names(100), ...SUITE_KINDS].sort());
  expect(note).toMatch(
    /infects 109 of 110 mutants.* 108, in 18 functions, that at most 8 tests.*most tests run are left out/,
  );
});

test('the sample keeps what only the kinds that share their groups infect', () => {
  const inGroups = [...KINDS.keys()].filter((index) => /group|covers/.test(KINDS[index]));
  expect(sampleOf([...RARE, mutant('in groups', inGroups)]).sample).toContain('in groups');
});

test('the sample takes a mutant of each function before a second of any', () => {
  const first = sampleOf(RARE).sample.slice(0, 10);
  expect(groupBy(first, (id) => Number(id.slice(1)) % 10).size).toBe(10);
});

test('where few mutants are rare, the next rarest are taken, and the note says so', () => {
  const { sample, note } = sampleOf([...RARE.slice(0, 3), mutant('common', [...KINDS.keys()])]);
  expect(sample).toHaveLength(4);
  expect(note).toMatch(/Only 3 mutants would count as rare, so the app may be too small or too easy/);
});

test('among the covers alone, each kind counts for itself', () => {
  const kinds = new Map([...KINDS.entries()].filter(([, kind]) => COVER_KINDS.includes(kind)));
  const tests = [...kinds.keys()];
  const rare = RARE.map((one, index) => ({ ...one, infecting: [tests[index % tests.length]] }));
  const { sample } = sampleMutants(
    [...rare, mutant('of one kind', tests.slice(0, 20)), mutant('of all', tests)],
    kinds,
    COVERS_ALONE,
    seededRandom(1),
  );
  expect(sample.filter((id) => id.startsWith('of'))).toEqual(['of one kind']);
});

test('in a large pool, a rare mutant is still one that few tests infect', () => {
  const kinds = Array.from({ length: 1600 }, (_, index) => SUITE_KINDS[index % 2]);
  const mutants = [...RARE, mutant('20 of each', [...Array(40).keys()]), mutant('21 of each', [...Array(42).keys()])];
  const { sample } = sampleMutants(mutants, new Map(kinds.entries()), ALL_KINDS, seededRandom(1));
  expect(sample.filter((id) => id.endsWith('each'))).toEqual(['20 of each']);
});

test('a group counts once all three covers have finished it', () => {
  const { rows, groupEnds } = plan([EVENTS.slice(0, 4), EVENTS.slice(4, 8)]);
  const [size] = groupEnds;
  expect(groupEnds).toEqual([rows['2-covers'].length / 2, rows['2-covers'].length]);
  const shares = new StepShares({ ...rows, 'steered walks': [] }, 15 * size);
  const turns = [];
  for (let round = shares.next(); round.length > 0; round = shares.next()) {
    for (const { kind, index } of round) shares.charge(kind, rows[kind][index].length);
    turns.push(...round);
  }
  const kept = turns.filter((turn) => !shares.isOfUnfinishedGroup(turn, groupEnds));
  const countsIn = (some) => SUITE_KINDS.map((kind) => some.filter((turn) => turn.kind === kind).length);
  expect(Math.min(...countsIn(turns).slice(-3))).toBeGreaterThan(size);
  expect(countsIn(kept)).toEqual([...countsIn(turns).slice(0, -3), size, size, size]);
});
