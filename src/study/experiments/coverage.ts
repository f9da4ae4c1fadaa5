import { uniq } from 'es-toolkit/array';
import type { Estimate, Figures, KeyFigure } from '../../model/study.ts';
import { boxColumns, boxPlot, cellsOf, ENDS, figureInWords, inconclusive } from '../figures.ts';
import { kendallTau, pearson } from '../statistics/correlation.ts';
import { type Regression, regression } from '../statistics/regression.ts';
import { fiveNumbers, mean } from '../statistics/summary.ts';
import {
  COVERAGES,
  estimated,
  type Measure,
  type MeasuredSuite,
  paired,
  type RandomSuites,
  SCORES,
} from './random-suites.ts';

/** The least correlation that earns each of Guilford's words. */
const GUILFORD = { veryHigh: 0.9, high: 0.7, moderate: 0.4 };
const NO_VARIANCE = 'Either coverage or the scores are the same for all suites, so they have no correlation.';
const NO_SIZE = 'The pool is too small for random suites, which takes 12 tests.';
const ONE_SIZE = 'The pool is too small for random suites of two sizes, which takes 40 tests.';

const MEASURES = SCORES.flatMap((score) => COVERAGES.map((coverage) => ({ coverage, score })));
/** Named beforehand, since the best of many would look better than it is. Seeded builds alone have no statements. */
const HEADLINES = [
  { coverage: 'statement', score: 'raw' },
  { coverage: 'statement', score: 'normalized' },
  { coverage: 'event', score: 'raw' },
] as const;

type Suites = readonly MeasuredSuite[];
type Correlation = (suites: Suites, coverage: Measure, score: Measure) => number | undefined;

const tauOf: Correlation = (suites, coverage, score) => kendallTau(...paired(suites, coverage, score));

function sizesOf(suites: Suites): number[] {
  return uniq(suites.map(({ size }) => size as number));
}

function ofSize(suites: Suites, size: number): Suites {
  return suites.filter((suite) => suite.size === size);
}

function keyFiguresOf(drawn: RandomSuites, correlation: Correlation, how: string): KeyFigure[] {
  return HEADLINES.flatMap(({ coverage, score }) => {
    const tau = estimated(drawn, (suites) => correlation(suites, coverage, score));
    return tau ? { name: `τ of ${coverage} coverage with the ${score} score, ${how}`, unit: 'number', ...tau } : [];
  });
}

function listed(keyFigures: readonly KeyFigure[]): string {
  return keyFigures.map((keyFigure) => `${keyFigure.name}: ${figureInWords(keyFigure)}.`).join(' ');
}

/** The inputs are the size and its logarithm. */
export function scoreOnSize(drawn: RandomSuites, score: (typeof SCORES)[number]): Figures {
  if (sizesOf(drawn.suites).length < 2) return inconclusive(ONE_SIZE);
  const [sizes, scores] = paired(drawn.suites, 'size', score);
  if (scores.length === 0) return inconclusive('No mutant was killed, and seeded builds have no normalized score.');
  const fitOf = (suites: Suites): Regression | undefined => {
    const [xs, ys] = paired(suites, 'size', score);
    return regression([xs, xs.map(Math.log)], ys);
  };
  const [fit, r2] = [fitOf(drawn.suites), estimated(drawn, (suites) => fitOf(suites)?.adjustedR2, 0)];
  if (!fit || !r2) return inconclusive(`Every suite has the same ${score} score, so there is no variance to explain.`);
  const keyFigures: KeyFigure[] = [{ name: `Adjusted r² of the ${score} score on size`, unit: 'number', ...r2 }];
  const counsel = r2.low >= GUILFORD.moderate ** 2 ? ' So compare suites only at equal size.' : '';
  return {
    table: {
      columns: ['tests', ...boxColumns(`${score} score`), 'fitted', 'adjusted r²', ...ENDS],
      rows: uniq(sizes).map((size) => [
        size,
        ...fiveNumbers(scores.filter((_, index) => sizes[index] === size)),
        fit.fitted[sizes.indexOf(size)] as number,
        ...cellsOf(r2),
      ]),
    },
    keyFigures,
    plot: { ...boxPlot('tests', `${score} score`), logX: true },
    advice: listed(keyFigures) + counsel,
  };
}

export function coverageSizeIgnored(drawn: RandomSuites): Figures {
  if (sizesOf(drawn.suites).length < 2) return inconclusive(ONE_SIZE);
  const keyFigures = keyFiguresOf(drawn, tauOf, 'size ignored');
  if (keyFigures.length === 0) return inconclusive(NO_VARIANCE);
  return {
    table: {
      columns: ['coverage', 'score', 'tau', ...ENDS],
      rows: MEASURES.map(({ coverage, score }) => [
        coverage,
        score,
        ...cellsOf(estimated(drawn, (suites) => tauOf(suites, coverage, score))),
      ]),
    },
    keyFigures,
    plot: { kind: 'cell', x: 'coverage', y: 'score', series: 'tau' },
    advice: `${listed(keyFigures)} Larger suites have more of both, so judge coverage by the figures with size fixed.`,
  };
}

export function coverageSizeFixed(drawn: RandomSuites): Figures {
  if (drawn.suites.length === 0) return inconclusive(NO_SIZE);
  const meanTau: Correlation = (suites, coverage, score) => {
    const taus = sizesOf(suites).flatMap((size) => tauOf(ofSize(suites, size), coverage, score) ?? []);
    return taus.length > 0 ? mean(taus) : undefined;
  };
  const keyFigures = keyFiguresOf(drawn, meanTau, 'size fixed');
  if (!keyFigures[0]) return inconclusive(NO_VARIANCE);
  return {
    table: {
      columns: ['tests', 'coverage and score', 'tau', ...ENDS],
      rows: sizesOf(drawn.suites).flatMap((size) =>
        MEASURES.map(({ coverage, score }) => [
          size,
          `${coverage}, ${score}`,
          ...cellsOf(estimated(drawn, (suites) => tauOf(ofSize(suites, size), coverage, score))),
        ]),
      ),
    },
    keyFigures,
    plot: { kind: 'cell', x: 'tests', y: 'coverage and score', series: 'tau' },
    advice: `${listed(keyFigures)} ${verdictOnCoverage(keyFigures[0])}`,
  };
}

function verdictOnCoverage({ low, high }: Estimate): string {
  if (low >= GUILFORD.high) return 'By the first, coverage is a fair stand-in for the score here.';
  if (high >= GUILFORD.high) return 'That does not tell whether coverage can stand in for the score.';
  return `By the first, coverage ${low > 0 ? 'tells something beyond size, but ' : ''}cannot stand in for the score, so run mutate.`;
}

export function betweenCoverages(drawn: RandomSuites): Figures {
  const pairs = COVERAGES.flatMap((one, index) => COVERAGES.slice(index + 1).map((other) => [one, other] as const));
  const least = estimated(drawn, (suites) => {
    const taus = pairs.flatMap((pair) => tauOf(suites, ...pair) ?? []);
    return taus.length > 0 ? Math.min(...taus) : undefined;
  });
  if (!least) return inconclusive('No two kinds of coverage vary between the random suites.');
  const keyFigures: KeyFigure[] = [{ name: 'Least τ between two kinds of coverage', unit: 'number', ...least }];
  const counsel =
    least.low >= GUILFORD.veryHigh
      ? ' They all rank suites much alike, so measure the cheapest.'
      : least.high < GUILFORD.high
        ? ' One of those cannot stand in for the other.'
        : '';
  return {
    table: {
      columns: ['coverage', 'against', 'tau', ...ENDS, 'Pearson'],
      rows: pairs.map((pair) => [
        ...pair,
        ...cellsOf(estimated(drawn, (suites) => tauOf(suites, ...pair))),
        pearson(...paired(drawn.suites, ...pair)) ?? null,
      ]),
    },
    keyFigures,
    plot: { kind: 'cell', x: 'coverage', y: 'against', series: 'tau' },
    advice: listed(keyFigures) + counsel,
  };
}
