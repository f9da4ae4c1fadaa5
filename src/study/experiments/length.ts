import { tabulate } from '../../criteria/counting.ts';
import type { Random } from '../../model/random.ts';
import type { Figures } from '../../model/study.ts';
import { converge, type Observations } from '../converge.ts';
import { anovaInWords, boxColumns, boxPlot, inconclusive, inWords } from '../figures.ts';
import { earliestKills } from '../firsts.ts';
import { WALKS } from '../pool/walks.ts';
import { type Prefix, prefixOf, stepsOf } from '../prefixes.ts';
import { ALPHA, anova } from '../statistics/significance.ts';
import { fiveNumbers, highest, mean, varies } from '../statistics/summary.ts';
import type { WalkPool } from '../walk-pool.ts';

const DRAWS_AT_EQUAL_COST = 300;
/** A length that finds this share of what the best finds is as good. */
const AS_GOOD = 0.95;
const MOST_FAULTS = 0.9;
const ONE_LENGTH = `No walk ran more than ${WALKS.shortest} events, so there are no lengths to compare.`;

/** For each length, suites of as many tests as the neediest length takes to run every event. */
export function drawByLength(pool: WalkPool, random: Random): Observations {
  // Suites that hold nearly all the walks would all be the same.
  const largest = Math.ceil(pool.tests.length / 2);
  return converge(pool.lengths.length, () => {
    const drawn = pool.lengths.map((length) => newStartsFirst(pool.draw(random, length)).slice(0, largest));
    const size = Math.max(...drawn.map((suite) => pool.eventsRun.untilComplete(suite).length));
    return drawn.map((suite) => pool.faults.count(suite.slice(0, size)));
  });
}

/** Lets the shortest tests run every event well before the walks are used up. */
function newStartsFirst(suite: readonly Prefix[]): Prefix[] {
  const starts = new Set<string | undefined>();
  const [first, later]: [Prefix[], Prefix[]] = [[], []];
  for (const prefix of suite) {
    (starts.has(prefix.test.ran[0]) ? later : first).push(prefix);
    starts.add(prefix.test.ran[0]);
  }
  return first.concat(later);
}

export function testLength({ lengths }: WalkPool, { series }: Observations): Figures {
  if (lengths.length < 2) return inconclusive(ONE_LENGTH);
  const table = {
    columns: ['length', ...boxColumns('faults found'), 'mean'],
    rows: series.map((faults, index) => [lengths[index] as number, ...fiveNumbers(faults), mean(faults)]),
  };
  const test = anova(series);
  if (!test) return inconclusive('Every suite of every length finds as many faults, so there is no variance.', table);
  const means = series.map(mean);
  const enough = lengths[means.findIndex((faults) => faults >= AS_GOOD * Math.max(...means))];
  const counsel =
    test.p < ALPHA
      ? `Where the number of tests is fixed, length ${enough} gives ${100 * AS_GOOD}% of the best.`
      : 'Short tests will do.';
  return {
    table,
    plot: boxPlot('length', 'faults found'),
    advice: `Equally many tests find ${inWords(means[0] as number)} faults at length ${lengths[0]} and ${inWords(means.at(-1) as number)} at length ${lengths.at(-1)} (${anovaInWords(test, 'length')}). ${counsel}`,
  };
}

/** Long tests cost more, so each length gets the steps that all the shortest tests take. */
export function lengthAtEqualCost(pool: WalkPool, random: Random): Figures {
  if (pool.lengths.length < 2) return inconclusive(ONE_LENGTH);
  const budget = stepsOf(pool.tests.map((test) => prefixOf(test, WALKS.shortest)));
  const means = pool.lengths.map((length) => {
    const suites = tabulate(DRAWS_AT_EQUAL_COST, () => within(budget, pool.draw(random, length)));
    const faults = mean(suites.map((suite) => pool.faults.count(suite)));
    return { length, tests: mean(suites.map((suite) => suite.length)), faults };
  });
  const table = {
    columns: ['length', 'tests', 'faults found'],
    rows: means.map(({ length, tests, faults }) => [length, tests, faults]),
  };
  if (!varies(means.map(({ faults }) => faults))) {
    return inconclusive('Every length finds as many faults for its steps, so there is no variance.', table);
  }
  const best = highest(means, ({ faults }) => faults);
  const enough = means.find(({ faults }) => faults >= AS_GOOD * best.faults) ?? best;
  return {
    table,
    plot: { kind: 'line', x: 'length', y: 'faults found' },
    advice: `For ${inWords(budget, 0)} steps, tests of length ${best.length} find most: ${inWords(best.faults)} faults. Use a length of at least ${enough.length}, the shortest that finds ${100 * AS_GOOD}% of that.`,
  };
}

/** The last test is cut where the steps run out. */
function within(budget: number, suite: readonly Prefix[]): Prefix[] {
  const kept: Prefix[] = [];
  let left = budget;
  for (const { test, length } of suite) {
    const affordable = test.costs.findLastIndex((cost) => cost <= left);
    if (affordable < 0) break;
    kept.push({ test, length: Math.min(length, affordable) });
    if (affordable < length) break;
    left -= test.costs[length] as number;
  }
  return kept;
}

export function newFaultsByLength({ tests, lengths }: WalkPool): Figures {
  const firstLengths = [...earliestKills(tests).values()].map((position) => Math.max(position, WALKS.shortest));
  const counts = lengths.map((length) => ({
    length,
    added: firstLengths.filter((first) => first === length).length,
    found: firstLengths.filter((first) => first <= length).length,
  }));
  const most = counts.find(({ found }) => found >= MOST_FAULTS * firstLengths.length);
  return {
    table: {
      columns: ['length', 'new faults', 'faults so far'],
      rows: counts.map(({ length, added, found }) => [length, added, found]),
    },
    plot: { kind: 'bar', x: 'length', y: 'new faults' },
    advice: `Of the ${firstLengths.length} faults that the walks find, length ${WALKS.shortest} finds ${counts[0]?.found}. It takes length ${most?.length} to find ${100 * MOST_FAULTS}%. Going beyond length ${Math.max(...firstLengths)} found nothing new.`,
  };
}
