import { groupBy } from '../../model/collections.ts';
import type { Figures } from '../../model/study.ts';
import { inconclusive, inWords } from '../figures.ts';
import { highest, mean, varies } from '../statistics/summary.ts';
import type { CriterionScore } from './criterion-scores.ts';

const ALL = 'all events';

export function faultsByCriterion(scores: readonly CriterionScore[]): Figures {
  if (scores.length === 0) return inconclusive('The pool was too small to hold the suite of any criterion.');
  const table = {
    columns: [
      ...['over', 'strength', 'criterion', 'rows', 'tests', 'events', 'steps', 'adequacy'],
      ...['faults found', 'found by random walks', 'walks over'],
    ],
    rows: scores.map(({ group, strength, criterion, picked, tests, events, steps, adequacy, faults, random }) => [
      ...[group ?? ALL, strength, criterion, picked ? 'picked from the array' : 'generated'],
      ...[tests, events, steps, adequacy, faults, random?.faults ?? null],
      random ? ((random.alike ? group : undefined) ?? ALL) : null,
    ]),
  };
  // Suites over different events can reach different faults, so the advice stays within one set of events.
  const comparable = [...groupBy(scores, ({ group }) => group).values()].filter((some) =>
    varies(some.map(({ faults }) => faults)),
  );
  if (comparable.length === 0) {
    return inconclusive('No two suites over the same events differ in the faults that they find.', table);
  }
  const widest = highest(comparable, (some) => Math.max(...some.map(({ faults }) => faults)));
  const cheapestFirst = widest.toSorted((a, b) => a.steps - b.steps);
  const [best, worst] = [highest(cheapestFirst, ({ faults }) => faults), highest(widest, ({ faults }) => -faults)];
  const outcome = (score: CriterionScore): string => `${inWords(score.faults)} in ${inWords(score.steps, 0)} steps`;
  return {
    table,
    plot: { kind: 'dot', x: 'steps', y: 'faults found', series: 'criterion', logX: true },
    advice: `Over ${best.group ?? ALL}, prefer ${nameOf(best)}, which finds most faults: ${outcome(best)}. The fewest are found by ${nameOf(worst)}: ${outcome(worst)}.`,
  };
}

export function criteriaAgainstRandom(scores: readonly CriterionScore[]): Figures {
  const pairs = scores.flatMap((score) => (score.random?.alike ? [{ ...score, byWalks: score.random.faults }] : []));
  if (pairs.length === 0) return inconclusive('No suite has as many events of random walks over its own events.');
  const means = [...groupBy(pairs, nameOf)].map(([name, some]) => {
    const [faults, byWalks] = [mean(some.map((pair) => pair.faults)), mean(some.map((pair) => pair.byWalks))];
    return { name, suites: some.length, faults, byWalks, gain: faults - byWalks };
  });
  const best = highest(means, ({ gain }) => gain);
  const count = (holds: (gain: number) => boolean): number =>
    pairs.filter(({ faults, byWalks }) => holds(faults - byWalks)).length;
  const counsel =
    best.gain >= 1
      ? `The clearest gain is that of ${best.name}: ${inWords(best.gain)} faults on average.`
      : 'No criterion gains a whole fault on average, so what it buys here is its guarantee of coverage.';
  return {
    table: {
      columns: ['criterion', 'suites', 'faults found', 'found by random walks', 'gain'],
      rows: means.map(({ name, suites, faults, byWalks, gain }) => [name, suites, faults, byWalks, gain]),
    },
    plot: { kind: 'bar', x: 'criterion', y: 'gain' },
    advice: `Of ${pairs.length} suites, ${count((gain) => gain >= 1)} find at least one fault more than random walks of as many events, and ${count((gain) => gain <= -1)} at least one fewer. ${counsel}`,
  };
}

function nameOf({ criterion, strength }: CriterionScore): string {
  return criterion === 'smoke' ? criterion : `${criterion} at strength ${strength}`;
}
