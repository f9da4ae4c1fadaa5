import { tabulate } from '../../criteria/counting.ts';
import { CODE_COVERAGES, type CodeCoverage, type Matrix, type MatrixTest } from '../../model/matrix.ts';
import type { Random } from '../../model/random.ts';
import { earliestKills, firstRuns, kills } from '../firsts.ts';
import { type Firsts, type Prefix, PrefixSets, prefixOf } from '../prefixes.ts';
import { sampler } from '../sample.ts';
import { randomLength } from '../walk-pool.ts';

const SUITES_OF_A_SIZE = 1000;

export const COVERAGES = ['event', ...CODE_COVERAGES] as const;
export const SCORES = ['raw', 'normalized'] as const;

export type Measure = 'size' | 'event' | CodeCoverage | (typeof SCORES)[number];

/** A share is undefined where its denominator is zero. */
export type MeasuredSuite = Record<Measure, number | undefined>;

/** 3, 10, 30, 100 … below the number of tests. */
export function suiteSizes(tests: number): number[] {
  const sizes: number[] = [];
  for (let size = 3; size < tests; size = sizes.length % 2 === 1 ? (size / 3) * 10 : size * 3) sizes.push(size);
  return sizes;
}

/** Suites of different rows, each cut at a random length. A fault that the whole pool misses counts as equivalent. */
export function drawRandomSuites({ tests, events, faults, totals }: Matrix, random: Random): MeasuredSuite[] {
  const setsOf = (firstsOf: (test: MatrixTest) => Firsts): PrefixSets => new PrefixSets(tests, firstsOf);
  const killable = earliestKills(tests);
  const mutants = new Set(faults.filter(({ id, build }) => !build && killable.has(id)).map(({ id }) => id));
  const ofMutants = (firsts: Firsts): Firsts => firsts.filter(([fault]) => mutants.has(fault));
  const killed = setsOf(kills);
  const mutantsKilled = setsOf((test) => ofMutants(kills(test)));
  const mutantsReached = setsOf((test) => ofMutants([...Object.entries(test.reached), ...kills(test)]));
  const codeShare = (kind: CodeCoverage): ((suite: Prefix[]) => number | undefined) => {
    const items = setsOf(({ covered }) => Object.entries(covered[kind]));
    return (suite) => share(items.count(suite), totals[kind]);
  };
  const [statement, decision] = [codeShare('statement'), codeShare('decision')];
  const condition = codeShare('modified-condition');
  const eventsRun = setsOf((test) => firstRuns(test, events));
  const drawRows = sampler(tests, random);

  return suiteSizes(tests.length).flatMap((size) =>
    tabulate(SUITES_OF_A_SIZE, (): MeasuredSuite => {
      const suite = drawRows(size).map((test) => prefixOf(test, randomLength(test.ran.length, random)));
      return {
        size,
        event: share(eventsRun.count(suite), events.length),
        statement: statement(suite),
        decision: decision(suite),
        'modified-condition': condition(suite),
        raw: share(killed.count(suite), killed.size),
        normalized: share(mutantsKilled.count(suite), mutantsReached.count(suite)),
      };
    }),
  );
}

function share(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

/** Two measures of the suites that have both. */
export function paired(suites: readonly MeasuredSuite[], x: Measure, y: Measure): [number[], number[]] {
  const both = suites.filter((suite) => suite[x] !== undefined && suite[y] !== undefined);
  return [both.map((suite) => suite[x] as number), both.map((suite) => suite[y] as number)];
}
