import type { Matrix } from '../../model/matrix.ts';
import type { Figures, KeyFigure } from '../../model/study.ts';
import { foundBy, ofKind } from '../chances.ts';
import { cellsOf, ENDS, figureInWords, inconclusive, inWords, plotWithEnds } from '../figures.ts';
import { difference, meanOverFaults } from '../statistics/interval.ts';
import { tooFewTests } from './equal-cost.ts';

/** Of all the walks. */
const SHARES = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1];
/** Twice the tests are worth their cost where they find this share of the faults more. */
const WORTHWHILE = 0.05;

export function suiteSize(matrix: Matrix): Figures {
  const walks = ofKind(matrix, 'random walks');
  const lack = tooFewTests(walks);
  if (lack) return inconclusive(lack);
  const faults = foundBy(matrix.tests, matrix);
  const found = (share: number): ReturnType<typeof walks.chances> => walks.chances(faults, share * walks.steps);
  const gain: KeyFigure = {
    name: 'All random walks against half of them',
    unit: 'gain',
    ...meanOverFaults(difference(found(1), found(1 / 2))),
  };
  const counsel =
    gain.low > WORTHWHILE
      ? 'More walks still find more.'
      : gain.high < WORTHWHILE
        ? 'The gain has levelled off, so expect little from more.'
        : 'That does not tell whether more walks would pay.';
  return {
    table: {
      columns: ['tests', 'steps', 'share found', ...ENDS],
      rows: SHARES.map((share) => [
        share * walks.tests.length,
        share * walks.steps,
        ...cellsOf(meanOverFaults(found(share))),
      ]),
    },
    keyFigures: [gain],
    plot: plotWithEnds('line', 'steps', 'share found'),
    advice: `The second half of ${walks.tests.length} random walks, in ${inWords(walks.steps / 2)} steps, adds ${figureInWords(gain)} of the faults that the pool finds. ${counsel}`,
  };
}
