import { tabulate } from '../../criteria/counting.ts';
import type { Random } from '../../model/random.ts';
import type { Figures } from '../../model/study.ts';
import { converge, type Observations } from '../converge.ts';
import { anovaInWords, boxColumns, boxPlot, inconclusive, inWords } from '../figures.ts';
import { type Prefix, prefixOf, stepsOf } from '../prefixes.ts';
import { sampler } from '../sample.ts';
import { anova } from '../statistics/significance.ts';
import { fiveNumbers, mean, median } from '../statistics/summary.ts';
import type { WalkPool } from '../walk-pool.ts';

const MOST_MULTIPLES = 10;
/** About half of the smallest suites run every event, so this many tries hardly ever all fail. */
const MOST_TRIES = 20;
/** Suites that find this share of what the largest find have levelled off. */
const PLATEAU = 0.95;

export interface SizeData {
  /** The sizes of random suites that were grown until they ran every event. */
  smallest: Observations;
  /** Absent where the walks do not allow two sizes. */
  found?: Observations;
  sizes: { tests: number; faults: number[]; steps: number[] }[];
}

/** Suites of n, 2n … 10n tests that run every event and have the same mix of lengths. */
export function drawBySize(pool: WalkPool, random: Random): SizeData {
  const smallest = converge(1, () => [pool.eventsRun.untilComplete(pool.draw(random)).length]);
  const unit = Math.ceil(median(smallest.series.flat()));
  const multiples = Math.min(MOST_MULTIPLES, Math.floor(pool.tests.length / unit));
  if (multiples < 2) return { smallest, sizes: [] };

  const runningEveryEvent = (draw: () => Prefix[]): Prefix[] => {
    let suite = draw();
    for (let tries = 1; tries < MOST_TRIES && !pool.runsEveryEvent(suite); tries++) suite = draw();
    return suite;
  };
  const drawWalks = sampler(pool.tests, random);
  const steps = tabulate(multiples, (): number[] => []);
  const found = converge(multiples, () => {
    const base = runningEveryEvent(() => pool.draw(random).slice(0, unit));
    const multiplied = (times: number): Prefix[] =>
      drawWalks(times * unit).map((test, index) => prefixOf(test, (base[index % unit] as Prefix).length));
    return steps.map((spent, index) => {
      const suite = index === 0 ? base : runningEveryEvent(() => multiplied(index + 1));
      spent.push(stepsOf(suite));
      return pool.faults.count(suite);
    });
  });
  const sizes = found.series.map((faults, index) => ({ tests: (index + 1) * unit, faults, steps: steps[index] ?? [] }));
  return { smallest, found, sizes };
}

const TOO_FEW = 'It takes over half of the walks to run every event, so the pool is too small for suites of two sizes.';

export function suiteSize({ sizes }: SizeData): Figures {
  const [first, last] = [sizes[0], sizes.at(-1)];
  if (!first || !last) return inconclusive(TOO_FEW);
  const table = {
    columns: ['tests', ...boxColumns('faults found'), 'mean'],
    rows: sizes.map(({ tests, faults }) => [tests, ...fiveNumbers(faults), mean(faults)]),
  };
  const test = anova(sizes.map(({ faults }) => faults));
  if (!test) return inconclusive('Every suite of every size finds as many faults, so there is no variance.', table);
  const enough = sizes.find(({ faults }) => mean(faults) >= PLATEAU * mean(last.faults)) ?? last;
  const counsel =
    enough === last
      ? 'The gain has not levelled off, so more tests are likely to find more.'
      : `${enough.tests} tests already find ${100 * PLATEAU}% of that, so expect little from more random ones.`;
  return {
    table,
    plot: boxPlot('tests', 'faults found'),
    advice: `Suites of ${first.tests} tests find ${inWords(mean(first.faults))} faults on average, and suites of ${last.tests} find ${inWords(mean(last.faults))} (${anovaInWords(test, 'size')}). ${counsel}`,
  };
}

export function executionCost({ sizes }: SizeData): Figures {
  const means = sizes.map(({ tests, faults, steps }) => ({ tests, faults: mean(faults), steps: mean(steps) }));
  const [first, last] = [means[0], means.at(-1)];
  if (!first || !last) return inconclusive(TOO_FEW);
  const gain = last.faults - first.faults;
  const counsel =
    gain > 0
      ? `Budget about ${inWords((last.steps - first.steps) / gain, 0)} steps for each further fault, up to ${last.tests} tests.`
      : `The ${inWords(last.steps, 0)} steps of ${last.tests} tests buy no further fault.`;
  return {
    table: {
      columns: ['tests', 'steps', 'faults found', 'faults in 1,000 steps'],
      rows: means.map(({ tests, steps, faults }) => [tests, steps, faults, (1000 * faults) / steps]),
    },
    plot: { kind: 'line', x: 'steps', y: 'faults found' },
    advice: `The first ${first.tests} tests cost ${inWords(first.steps, 0)} steps and find ${inWords(first.faults)} faults. ${counsel}`,
  };
}
