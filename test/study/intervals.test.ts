import { expect, test } from '@playwright/test';
import { seededRandom } from '../../src/model/random.ts';
import { foundBy, ofKind } from '../../src/study/chances.ts';
import { atEqualCost } from '../../src/study/experiments/equal-cost.ts';
import { fromResamples, meanOverFaults } from '../../src/study/statistics/interval.ts';
import { matrixOf, names } from './synthetic.ts';

const STUDIES = 120;

/** Two kinds of 30 tests. A test reaches each of 60 places by chance, and kills all the faults there. */
function gainsOf(chances: [number, number], faultsInPlace: number) {
  const random = seededRandom(1);
  const planned = ['2-covers', '3-covers'].flatMap((kind) => Array(30).fill({ kind, row: ['a'] }));
  return Array.from({ length: STUDIES }, () => {
    const matrix = matrixOf(['a'], planned, { faults: {} });
    for (const place of names(60)) {
      const ids = names(faultsInPlace).map((name) => place + name);
      matrix.faults.push(...ids.map((id) => ({ id, label: id })));
      for (const one of matrix.tests)
        if (random() < chances[Number(one.kind === '3-covers')]) for (const id of ids) one.killed[id] = 1;
    }
    return atEqualCost(matrix, [[ofKind(matrix, '2-covers'), ofKind(matrix, '3-covers')]]).keyFigures[0];
  });
}

const shareHolding = (gains, truth: number) =>
  gains.filter(({ low, high }) => low <= truth && truth <= high).length / STUDIES;

test('about 95% of intervals hold the true gain', () => {
  const found = (chance: number) => 1 - (1 - chance) ** 30;
  const truth = (found(0.04) - found(0.01)) / (1 - (1 - found(0.04)) * (1 - found(0.01)));
  const unequal = gainsOf([0.04, 0.01], 1);
  for (const share of [shareHolding(gainsOf([0.02, 0.02], 1), 0), shareHolding(unequal, truth)]) {
    expect(share).toBeGreaterThanOrEqual(0.92);
    expect(share).toBeLessThan(1);
  }
  expect(shareHolding(unequal, 0)).toBeLessThan(0.1);
});

test('faults that are found together do not pass for separate evidence', () => {
  expect(shareHolding(gainsOf([0.01, 0.01], 4), 0)).toBeGreaterThanOrEqual(0.92);
});

test('faults that all agree leave room for three in as many that do not', () => {
  expect(meanOverFaults({ tests: [], values: () => Array(20).fill(1) })).toEqual({ value: 1, low: 0.85, high: 1 });
});

test('a figure that most resamples lack may be anything', () => {
  expect(fromResamples(0.5, [0.5, undefined, undefined], -1)).toEqual({ value: 0.5, low: -1, high: 1 });
  expect(fromResamples(0.5, [0.4, 0.5, 0.6], -1).high).toBeCloseTo(0.5 + 1.96 * 0.1);
});

test('half the steps find a fault of one test half the time, and of two tests three times in four', () => {
  const planned = ['ab', 'bc', 'cc', 'cc'].map((row) => ({ kind: '2-covers', row: [...row] }));
  const matrix = matrixOf([...'abc'], planned, {
    faults: { a: (ran) => ran.includes('a'), b: (ran) => ran.includes('b') },
  });
  const { chances, steps } = ofKind(matrix, '2-covers');
  expect(chances(foundBy(matrix.tests, matrix), steps / 2).values()).toEqual([0.5, 0.75]);
});
