import { uniq, uniqBy } from 'es-toolkit/array';
import { tabulate } from '../../criteria/counting.ts';
import { getOrCreate } from '../../model/collections.ts';
import type { Matrix } from '../../model/matrix.ts';
import { type Random, shuffled } from '../../model/random.ts';
import type { Figures } from '../../model/study.ts';
import { inconclusive, inWords, pInWords } from '../figures.ts';
import { kills } from '../firsts.ts';
import { type Prefix, prefixOf, stepsOf } from '../prefixes.ts';
import { ALPHA, pairedP } from '../statistics/significance.ts';
import { highest, mean, sum } from '../statistics/summary.ts';
import { taggedSuites } from '../tagged-suites.ts';

const SHUFFLES = 100;
const POINTS = 16;
/** The first point of the curves, as a share of all the steps. */
const FIRST_POINT = 0.01;
const FEWEST_FAULTS = 5;

type Stages = Record<'events' | 'pairs' | 'triples' | 'arrays' | 'walks', Prefix[]>;

/** Each order runs the same tests, so all end at the same point. The others are tried against the first. */
const ORDERS: Record<string, (stages: Stages) => Prefix[][]> = {
  'short first': ({ events, pairs, triples, arrays, walks }) => [events, pairs, triples, arrays, walks],
  'long first': ({ events, pairs, triples, arrays, walks }) => [walks, arrays, triples, pairs, events],
  'pairs first': ({ events, pairs, triples, arrays, walks }) => [pairs, triples, arrays, walks, events],
  'walks second': ({ events, pairs, triples, arrays, walks }) => [events, walks, pairs, triples, arrays],
  shuffled: (stages) => [Object.values(stages).flat()],
};

interface OrderOutcome {
  name: string;
  /** For each fault, the steps spent when it was first found, in each shuffle. */
  waits: number[][];
}

export function orderOfWork(matrix: Matrix, random: Random): Figures {
  const stages = stagesOf(matrix);
  if (stages.pairs.length === 0 || stages.walks.length === 0) {
    return inconclusive(
      'The pool lacks either walks or a t-star-cover of strength 2, so the stages cannot be compared.',
    );
  }
  const all = Object.values(stages).flat();
  const finds = new Map(all.map((prefix) => [prefix, kills(prefix.test).filter(([, at]) => at <= prefix.length)]));
  const faults = uniq([...finds.values()].flat().map(([fault]) => fault));
  if (faults.length < FEWEST_FAULTS) {
    return inconclusive(`The stages find ${faults.length} of the faults, too few to rank orders of work by.`);
  }

  const stepsToFind = (order: readonly Prefix[]): Map<string, number> => {
    const waits = new Map<string, number>();
    let spent = 0;
    for (const prefix of order) {
      const { costs } = prefix.test;
      for (const [fault, at] of finds.get(prefix) ?? []) getOrCreate(waits, fault, () => spent + (costs[at] as number));
      if (waits.size === faults.length) break;
      spent += costs[prefix.length] as number;
    }
    return waits;
  };
  const outcomes = Object.entries(ORDERS).map(([name, arrange]): OrderOutcome => {
    const runs = tabulate(SHUFFLES, () => stepsToFind(arrange(stages).flatMap((stage) => shuffled(stage, random))));
    return { name, waits: faults.map((fault) => runs.map((run) => run.get(fault) as number)) };
  });

  const total = stepsOf(all);
  const points = uniq(tabulate(POINTS, (index) => Math.ceil(total * FIRST_POINT ** (1 - index / (POINTS - 1)))));
  return {
    table: {
      columns: ['order', 'steps', 'faults found'],
      rows: outcomes.flatMap(({ name, waits }) =>
        points.map((steps) => [name, steps, sum(waits.map((ofFault) => shareWithin(steps, ofFault)))]),
      ),
    },
    plot: { kind: 'line', x: 'steps', y: 'faults found', series: 'order', logX: true },
    advice: verdict(outcomes),
  };
}

function shareWithin(steps: number, waits: readonly number[]): number {
  return waits.filter((wait) => wait <= steps).length / waits.length;
}

/** The parts of the pool that stand for the stages of `check`. */
function stagesOf({ tests }: Matrix): Stages {
  const suites = taggedSuites(tests);
  const testsOf = (criterion: string, strength: number | undefined, over: (group?: string) => boolean): Prefix[] =>
    suites
      .filter((suite) => suite.criterion === criterion && suite.strength === strength && over(suite.group))
      .flatMap(({ prefixes }) => prefixes);
  const [isAll, isAny] = [(group?: string): boolean => group === undefined, (): boolean => true];
  const allPairs = testsOf('t-star-cover', 2, isAll);
  const starters = tests.filter(({ ran }) => ran.length > 0);
  return {
    events: uniqBy(starters, ({ ran }) => ran[0]).map((test) => prefixOf(test, 1)),
    pairs: allPairs.length > 0 ? allPairs : testsOf('t-star-cover', 2, isAny),
    triples: testsOf('t-cover', 3, isAny),
    arrays: testsOf('covering-array', 2, isAny),
    walks: testsOf('random', undefined, isAll),
  };
}

/** The faults are what was sampled, so the test pairs the orders by fault. More shuffles would not sharpen it. */
function verdict(outcomes: readonly OrderOutcome[]): string {
  const means = outcomes.map(({ name, waits }) => ({ name, byFault: waits.map(mean), wait: mean(waits.flat()) }));
  const [present, ...rivals] = means as [(typeof means)[number], ...typeof means];
  const best = highest(rivals, ({ wait }) => -wait);
  const paired = pairedP(best.byFault.map((wait, fault) => wait - (present.byFault[fault] as number))) ?? 1;
  // The best of several rivals wins by chance more often than one does.
  const p = Math.min(1, paired * rivals.length);
  const counsel =
    best.wait >= present.wait
      ? 'No order finds faults sooner than short first.'
      : p < ALPHA
        ? `For this app, ${best.name} finds faults sooner than short first (${pInWords(p)}), so order a suite of your own that way.`
        : `The lead of ${best.name} may be chance (${pInWords(p)}), so it is no reason to leave short first.`;
  const waits = means.map(({ name, wait }) => `${name} ${inWords(wait, 0)}`).join('; ');
  return `The mean steps until a fault is found are: ${waits}. ${counsel}`;
}
