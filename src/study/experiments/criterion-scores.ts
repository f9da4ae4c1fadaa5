import { uniq } from 'es-toolkit/array';
import { tabulate } from '../../criteria/counting.ts';
import { measureCriterion, reduceRows } from '../../criteria/index.ts';
import type { Matrix, MatrixTest } from '../../model/matrix.ts';
import { type Random, shuffled } from '../../model/random.ts';
import { CRITERIA } from '../../model/suite.ts';
import { kills } from '../firsts.ts';
import { ROW_LENGTH } from '../pool/suites.ts';
import { eventsOf, type Prefix, PrefixSets, prefixOf, stepsOf } from '../prefixes.ts';
import { mean, sum } from '../statistics/summary.ts';
import { type TaggedSuite, taggedSuites } from '../tagged-suites.ts';
import { walksOver } from '../walk-pool.ts';

/** The paper's number of suites for each criterion. */
const PICKS = 5;
const RANDOM_DRAWS = 100;

/** Means, where a criterion has several suites. */
export interface CriterionScore {
  group?: string;
  strength: number;
  criterion: TaggedSuite['criterion'];
  /** The suites were picked from a covering array, and not generated. */
  picked: boolean;
  tests: number;
  events: number;
  steps: number;
  /** The share of the criterion that the events which ran meet. */
  adequacy: number;
  faults: number;
  /** Absent where the pool has too few walks. `alike` says that they are over the same events as the suite. */
  random?: { faults: number; alike: boolean };
}

export function scoreCriteria(matrix: Matrix, random: Random): CriterionScore[] {
  const found = new PrefixSets(matrix.tests, kills);

  function score(suite: TaggedSuite, criterion: TaggedSuite['criterion'], samples: Prefix[][]): CriterionScore {
    const { group, strength = 2, length } = suite;
    const meanOf = (measure: (sample: Prefix[]) => number): number => mean(samples.map(measure));
    const scope = group === undefined ? matrix.events : plannedEvents(suite);
    const adequacy = meanOf((sample) => {
      const measured = criterion === 'smoke' || criterion === 'random' ? 't-cover' : criterion;
      const { covered, total } = measureCriterion(scope, sample.map(eventsOf), {
        criterion: measured,
        strength,
        length,
      });
      return covered / total;
    });
    const events = meanOf((sample) => sum(sample.map((prefix) => prefix.length)));
    // A smoke suite is set against walks of the usual length: walks of two events would be smoke tests themselves.
    const walkLength = criterion === 'smoke' ? ROW_LENGTH : length;
    const [baseline] = uniq([group, undefined]).flatMap((over) => {
      const faults = foundByWalks(walksOver(matrix.tests, over), Math.round(events), walkLength);
      return faults === undefined ? [] : [{ faults, alike: over === group }];
    });
    return {
      group,
      strength,
      criterion,
      picked: criterion !== suite.criterion,
      tests: meanOf((sample) => sample.length),
      events,
      steps: meanOf(stepsOf),
      adequacy,
      faults: meanOf((sample) => found.count(sample)),
      random: baseline,
    };
  }

  /** Walks are taken at the suite's length, or as much longer as it takes to have enough events. */
  function foundByWalks(walks: readonly MatrixTest[], events: number, leastLength: number): number | undefined {
    const held = (length: number): number => sum(walks.map(({ ran }) => Math.min(length, ran.length)));
    if (walks.length === 0 || held(Infinity) < events) return undefined;
    let length = leastLength;
    while (held(length) < events) length++;
    return mean(tabulate(RANDOM_DRAWS, () => found.count(firstEvents(shuffled(walks, random), events, length))));
  }

  return taggedSuites(matrix.tests)
    .filter(({ criterion }) => criterion !== 'random')
    .flatMap((suite) => [
      score(suite, suite.criterion, [suite.prefixes]),
      ...(suite.criterion === 'covering-array' ? pickCovers(suite, random) : []).map(([criterion, samples]) =>
        score(suite, criterion, samples),
      ),
    ])
    .sort(
      (a, b) =>
        compareTexts(a.group ?? '', b.group ?? '') ||
        a.strength - b.strength ||
        CRITERIA.indexOf(a.criterion) - CRITERIA.indexOf(b.criterion) ||
        Number(a.picked) - Number(b.picked),
    );
}

/** Not by locale, which differs between machines. */
function compareTexts(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function plannedEvents({ prefixes, length }: TaggedSuite): string[] {
  return uniq(prefixes.flatMap(({ test }) => test.row.slice(0, length)));
}

function firstEvents(walks: readonly MatrixTest[], events: number, length: number): Prefix[] {
  const suite: Prefix[] = [];
  let left = events;
  for (const test of walks) {
    if (left === 0) break;
    const prefix = prefixOf(test, Math.min(length, left));
    suite.push(prefix);
    left -= prefix.length;
  }
  return suite;
}

/** Greedy subsets of an array, with ties broken by chance. A t*-cover is the union of the other two. */
function pickCovers(array: TaggedSuite, random: Random): [TaggedSuite['criterion'], Prefix[][]][] {
  const { strength = 2, length } = array;
  const pick = (criterion: 't-cover' | 't-plus-cover'): Prefix[][] =>
    tabulate(PICKS, () => {
      const rows = shuffled(array.prefixes, random);
      const kept = reduceRows(plannedEvents(array), rows.map(eventsOf), { criterion, strength, length });
      return kept.map((index) => rows[index] as Prefix);
    });
  const [gapped, consecutive] = [pick('t-plus-cover'), pick('t-cover')];
  return [
    ['t-plus-cover', gapped],
    ['t-cover', consecutive],
    ['t-star-cover', gapped.map((suite, index) => uniq([...suite, ...(consecutive[index] ?? [])]))],
  ];
}
