import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { proportionInterval } from '../../src/faults/interval.ts';
import { kendallTau, pearson } from '../../src/study/statistics/correlation.ts';
import { regression } from '../../src/study/statistics/regression.ts';
import { fiveNumbers } from '../../src/study/statistics/summary.ts';

const reference = JSON.parse(readFileSync(new URL('reference.json', import.meta.url), 'utf8'));

function expectNear(actual: number | undefined, expected: number) {
  expect(Math.abs((actual ?? Number.NaN) - expected)).toBeLessThanOrEqual(1e-9 * Math.abs(expected));
}

test('correlations and quartiles agree with SciPy', () => {
  for (const { xs, ys, ...expected } of reference.correlation) {
    expectNear(kendallTau(xs, ys), expected.tau);
    expectNear(pearson(xs, ys), expected.r);
    expect(fiveNumbers(ys)).toEqual(expected.fiveNumbers);
  }
});

test('regression agrees with SciPy, also where two sizes make the predictors collinear', () => {
  for (const { sizes, scores, fitted, adjustedR2 } of reference.regression) {
    const fit = regression([sizes, sizes.map(Math.log)], scores);
    expectNear(fit?.adjustedR2, adjustedR2);
    for (const [index, value] of fitted.entries()) expectNear(fit?.fitted[4 * index], value);
  }
});

test('the interval of a proportion agrees with SciPy', () => {
  const endless = reference.wilson.map((values: number[]) => values.toSpliced(2, 0, Infinity));
  for (const [successes, sample, population, low, high] of [...endless, ...reference.finiteWilson]) {
    const interval = proportionInterval(successes, sample, population);
    expectNear(interval.low, low);
    expectNear(interval.high, high);
  }
});

test('a census has no error, and no sample says nothing', () => {
  expect(proportionInterval(3, 4, 4)).toEqual({ low: 0.75, high: 0.75 });
  expect(proportionInterval(1, 1, 1)).toEqual({ low: 1, high: 1 });
  expect(proportionInterval(0, 0, 9)).toEqual({ low: 0, high: 1 });
});

test('τ-b is what counting every pair gives', () => {
  const points = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 30 });
  const property = fc.property(points, (all) => {
    const signs = all.flatMap(([x, y]) => all.map(([u, v]) => [Math.sign(x - u), Math.sign(y - v)] as const));
    const total = (of: (x: number, y: number) => number) => signs.reduce((sum, [x, y]) => sum + of(x, y), 0);
    const expected = total((x, y) => x * y) / Math.sqrt(total((x) => x * x) * total((_, y) => y * y));
    const tau = kendallTau(
      all.map(([x]) => x),
      all.map(([, y]) => y),
    );
    if (Number.isNaN(expected)) expect(tau).toBeUndefined();
    else expect(tau).toBeCloseTo(expected, 12);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('data with no variance gives no statistic', () => {
  const same = [0.1, 0.1, 0.1];
  expect(pearson(same, [1, 2, 3])).toBeUndefined();
  expect(regression([[1, 2, 3]], same)).toBeUndefined();
});
