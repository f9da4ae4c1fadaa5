import { uniq } from 'es-toolkit/array';
import { groupBy } from '../../model/collections.ts';
import type { Figures } from '../../model/study.ts';
import { boxColumns, boxPlot, inconclusive, inWords, shareInWords } from '../figures.ts';
import { kendallTau, pearson } from '../statistics/correlation.ts';
import { regression } from '../statistics/regression.ts';
import { fiveNumbers, highest, median } from '../statistics/summary.ts';
import { COVERAGES, type Measure, type MeasuredSuite, paired, SCORES } from './random-suites.ts';

/** Guilford's words for a correlation, by the least that earns them. */
const GUILFORD = { 'very high': 0.9, high: 0.7, moderate: 0.4, low: 0 };
const NO_VARIANCE = 'Either coverage or the scores are the same for all suites, so they have no correlation.';
const ONE_SIZE = 'The pool is too small for random suites of two sizes, which takes more than 10 tests.';

function tauInWords(tau: number): string {
  const [word] = Object.entries(GUILFORD).find(([, least]) => Math.abs(Number(tau.toFixed(2))) >= least) ?? [];
  return `${inWords(tau, 2)} (${word})`;
}

function hasOneSize(suites: readonly MeasuredSuite[]): boolean {
  return uniq(suites.map(({ size }) => size)).length < 2;
}

interface Correlation {
  coverage: Measure;
  score: Measure;
  tau: number | null;
}

function correlations(suites: readonly MeasuredSuite[]): Correlation[] {
  return SCORES.flatMap((score) =>
    COVERAGES.map((coverage) => ({ coverage, score, tau: kendallTau(...paired(suites, coverage, score)) ?? null })),
  );
}

function tausOf(all: readonly Correlation[], score: Measure): number[] {
  return all.flatMap((one) => (one.score === score && one.tau !== null ? [one.tau] : []));
}

function medianTaus(all: readonly Correlation[]): string {
  return SCORES.filter((score) => tausOf(all, score).length > 0)
    .map((score) => `${tauInWords(median(tausOf(all, score)))} with the ${score} score`)
    .join(' and ');
}

/** The inputs are the size and its logarithm. */
export function scoreOnSize(suites: readonly MeasuredSuite[], score: (typeof SCORES)[number]): Figures {
  if (hasOneSize(suites)) return inconclusive(ONE_SIZE);
  const [sizes, scores] = paired(suites, 'size', score);
  if (scores.length === 0) return inconclusive('No mutant was killed, and seeded builds have no normalized score.');
  const fit = regression([sizes, sizes.map(Math.log)], scores);
  if (!fit) return inconclusive(`Every suite has the same ${score} score, so there is no variance to explain.`);
  const boxes = uniq(sizes).map((size) => ({ size, own: scores.filter((_, index) => sizes[index] === size) }));
  const medians = boxes.map(({ size, own }) => `${shareInWords(median(own))} at ${size}`).join(', ');
  const counsel =
    fit.adjustedR2 >= GUILFORD.moderate ** 2
      ? 'so compare suites only at equal size'
      : 'so size alone says little about a suite';
  return {
    table: {
      columns: ['tests', ...boxColumns(`${score} score`), 'fitted', 'adjusted r²'],
      rows: boxes.map(({ size, own }) => [
        size,
        ...fiveNumbers(own),
        fit.fitted[sizes.indexOf(size)] as number,
        fit.adjustedR2,
      ]),
    },
    plot: { ...boxPlot('tests', `${score} score`), logX: true },
    advice: `The median ${score} score is ${medians} tests. The regression on size has an adjusted r² of ${inWords(fit.adjustedR2, 2)}, ${counsel}.`,
  };
}

export function coverageSizeIgnored(suites: readonly MeasuredSuite[]): Figures {
  if (hasOneSize(suites)) return inconclusive(ONE_SIZE);
  const all = correlations(suites);
  if (all.every(({ tau }) => tau === null)) return inconclusive(NO_VARIANCE);
  return {
    table: {
      columns: ['coverage', 'score', 'tau'],
      rows: all.map(({ coverage, score, tau }) => [coverage, score, tau]),
    },
    plot: { kind: 'cell', x: 'coverage', y: 'score', series: 'tau' },
    advice: `Over suites of all sizes, the kinds of coverage have a median τ of ${medianTaus(all)}. Larger suites have more of both, so judge coverage by the figures with size fixed.`,
  };
}

export function coverageSizeFixed(suites: readonly MeasuredSuite[]): Figures {
  if (suites.length === 0) return inconclusive('The pool is too small for random suites, which takes 4 tests.');
  const all = [...groupBy(suites, ({ size }) => size as number)].flatMap(([size, some]) =>
    correlations(some).map((correlation) => ({ size, ...correlation })),
  );
  const raw = [...groupBy(all, ({ coverage }) => coverage)]
    .map(([coverage, some]) => ({ coverage, taus: tausOf(some, 'raw') }))
    .filter(({ taus }) => taus.length > 0);
  if (raw.length === 0) return inconclusive(NO_VARIANCE);
  const best = highest(raw, ({ taus }) => median(taus));
  const counsel =
    median(best.taus) >= GUILFORD.high
      ? 'it is a fair stand-in for the raw score here'
      : 'do not take coverage for a measure of a suite, but run mutate';
  return {
    table: {
      columns: ['tests', 'coverage and score', 'tau'],
      rows: all.map(({ size, coverage, score, tau }) => [size, `${coverage}, ${score}`, tau]),
    },
    plot: { kind: 'cell', x: 'tests', y: 'coverage and score', series: 'tau' },
    advice: `Among suites of one size, coverage has a median τ of ${medianTaus(all)}. The best guide to the raw score is ${best.coverage} coverage, at ${tauInWords(median(best.taus))}, so ${counsel}.`,
  };
}

export function betweenCoverages(suites: readonly MeasuredSuite[]): Figures {
  const pairs = COVERAGES.flatMap((one, index) =>
    COVERAGES.slice(index + 1).map((other) => {
      const values = paired(suites, one, other);
      return { one, other, tau: kendallTau(...values) ?? null, r: pearson(...values) ?? null };
    }),
  );
  const known = pairs.flatMap(({ one, other, tau }) => (tau === null ? [] : [{ one, other, tau }]));
  if (known.length === 0) return inconclusive('No two kinds of coverage vary between the random suites.');
  const weakest = highest(known, ({ tau }) => -tau);
  const counsel =
    weakest.tau >= GUILFORD.high
      ? 'They all rank suites much alike, so measure the cheapest.'
      : 'One of them cannot stand in for the other.';
  return {
    table: {
      columns: ['coverage', 'against', 'tau', 'Pearson'],
      rows: pairs.map(({ one, other, tau, r }) => [one, other, tau, r]),
    },
    plot: { kind: 'cell', x: 'coverage', y: 'against', series: 'tau' },
    advice: `The kinds that agree least are ${weakest.one} and ${weakest.other} coverage, with a τ of ${tauInWords(weakest.tau)}. ${counsel}`,
  };
}
