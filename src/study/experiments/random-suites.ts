import { tabulate } from '../../criteria/counting.ts';
import { groupBy } from '../../model/collections.ts';
import {
  CODE_COVERAGES,
  type CodeCoverage,
  type Matrix,
  type MatrixFault,
  type MatrixTest,
} from '../../model/matrix.ts';
import { type Random, randomBelow, shuffled } from '../../model/random.ts';
import type { Estimate } from '../../model/study.ts';
import { foundBy } from '../chances.ts';
import { firstRuns, kills } from '../firsts.ts';
import { type FirstPositions, type Prefix, PrefixSets, prefixOf, stepsOf } from '../prefixes.ts';
import { randomOrder } from '../sample.ts';
import { fromResamples } from '../statistics/interval.ts';

const SUITES_OF_A_SIZE = 1000;
const RESAMPLES = { count: 30, suitesOfASize: 200 };

export const COVERAGES = ['event', ...CODE_COVERAGES] as const;
export const SCORES = ['raw', 'normalized'] as const;

export type Measure = 'size' | 'event' | CodeCoverage | (typeof SCORES)[number];

/** A share is undefined where its denominator is zero. */
export type MeasuredSuite = Record<Measure, number | undefined>;

type Share = (suite: readonly Prefix[]) => number | undefined;

export interface RandomSuites {
  suites: MeasuredSuite[];
  /** Each is drawn from a random half of the tests, and scored on faults that are drawn with replacement. */
  resamples: MeasuredSuite[][];
}

/** 3, 10, 30, 100 … up to a quarter of the tests, so that the suites from half of them still differ. */
export function suiteSizes(tests: number): number[] {
  const sizes: number[] = [];
  for (let size = 3; 4 * size <= tests; size = sizes.length % 2 === 1 ? (size / 3) * 10 : size * 3) sizes.push(size);
  return sizes;
}

/** Tests differ in length, so a suite of size n has the steps of n average tests. */
export function drawRandomSuites(matrix: Matrix, random: Random): RandomSuites {
  const { tests, events, totals } = matrix;
  const coverageOf = (firstsOf: (test: MatrixTest) => FirstPositions, total: number): Share => {
    const items = new PrefixSets(tests, firstsOf);
    return (suite) => share(items.count(suite), total);
  };
  const codeShare = (kind: CodeCoverage): Share =>
    coverageOf(({ covered }) => Object.entries(covered[kind]), totals[kind]);
  const [statement, decision, condition] = [
    codeShare('statement'),
    codeShare('decision'),
    codeShare('modified-condition'),
  ];
  const event = coverageOf((test) => firstRuns(test, events), events.length);
  const meanSteps = stepsOf(tests.map((test) => prefixOf(test))) / tests.length;

  const draw = (from: readonly MatrixTest[], faults: readonly MatrixFault[], count: number): MeasuredSuite[] => {
    const { raw, normalized } = scoresOn(from, faults);
    const order = randomOrder(from, random);
    return suiteSizes(tests.length).flatMap((size) =>
      tabulate(count, (): MeasuredSuite => {
        const suite = within(size * meanSteps, order());
        return {
          size,
          event: event(suite),
          statement: statement(suite),
          decision: decision(suite),
          'modified-condition': condition(suite),
          raw: raw(suite),
          normalized: normalized(suite),
        };
      }),
    );
  };
  const found = foundBy(tests, matrix);
  const resample = (): MeasuredSuite[] =>
    draw(
      shuffled(tests, random).slice(0, Math.ceil(tests.length / 2)),
      found.map(() => found[randomBelow(found.length, random)] as MatrixFault),
      RESAMPLES.suitesOfASize,
    );
  return { suites: draw(tests, found, SUITES_OF_A_SIZE), resamples: tabulate(RESAMPLES.count, resample) };
}

/** A fault counts as often as it is listed. */
function scoresOn(
  tests: readonly MatrixTest[],
  faults: readonly MatrixFault[],
): Record<(typeof SCORES)[number], Share> {
  const setsOf = (listed: readonly MatrixFault[], firstsOf: (test: MatrixTest) => FirstPositions): PrefixSets => {
    const copies = groupBy(listed.keys(), (index) => listed[index]?.id);
    return new PrefixSets(tests, (test) =>
      firstsOf(test).flatMap(([id, position]) =>
        (copies.get(id) ?? []).map((copy) => [String(copy), position] as const),
      ),
    );
  };
  const mutants = faults.filter(({ build }) => !build);
  const [killed, mutantsKilled] = [setsOf(faults, kills), setsOf(mutants, kills)];
  const reached = setsOf(mutants, (test) => [...Object.entries(test.reached), ...kills(test)]);
  return {
    raw: (suite) => share(killed.count(suite), faults.length),
    normalized: (suite) => share(mutantsKilled.count(suite), reached.count(suite)),
  };
}

/** The last test is cut where the steps run out. */
function within(steps: number, tests: Iterable<MatrixTest>): Prefix[] {
  const suite: Prefix[] = [];
  let left = steps;
  for (const test of tests) {
    const length = test.costs.findLastIndex((cost) => cost <= left);
    if (length >= 0) suite.push({ test, length });
    if (length < test.ran.length) break;
    left -= test.costs[length] as number;
  }
  return suite;
}

function share(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

/** Two measures of the suites that have both. */
export function paired(suites: readonly MeasuredSuite[], x: Measure, y: Measure): [number[], number[]] {
  const both = suites.filter((suite) => suite[x] !== undefined && suite[y] !== undefined);
  return [both.map((suite) => suite[x] as number), both.map((suite) => suite[y] as number)];
}

/** A statistic of the suites, from `least` to 1, with its interval. */
export function estimated(
  { suites, resamples }: RandomSuites,
  statistic: (suites: readonly MeasuredSuite[]) => number | undefined,
  least: 0 | -1 = -1,
): Estimate | undefined {
  const value = statistic(suites);
  return value === undefined ? undefined : fromResamples(value, resamples.map(statistic), least);
}
