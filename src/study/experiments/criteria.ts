import { type Matrix, SUITE_KINDS } from '../../model/matrix.ts';
import type { Figures, KeyFigure } from '../../model/study.ts';
import { counted } from '../../model/text.ts';
import { aimed } from '../aiming.ts';
import { foundBy, ofKind } from '../chances.ts';
import { cellsOf, ENDS, figureInWords, inconclusive, inWords, plotWithEnds } from '../figures.ts';
import { meanOverFaults } from '../statistics/interval.ts';
import { tooFewTests } from './equal-cost.ts';

/** What each kind of suite finds with the steps that the smallest has. */
export function faultsByKind(matrix: Matrix): Figures {
  const kinds = [...SUITE_KINDS.map((kind) => ofKind(matrix, kind)), aimed(matrix.tests)];
  const usable = kinds.filter((kind) => !tooFewTests(kind));
  if (usable.length < 2) return inconclusive('No kind of suite has enough tests. Raise the budget.');
  const steps = Math.min(...usable.map((kind) => kind.steps));
  const faults = foundBy(matrix.tests, matrix);
  const scored = usable.map(({ name, tests, chances, steps: own }) => {
    const share: KeyFigure = { name: `Found by the ${name}`, unit: 'share', ...meanOverFaults(chances(faults, steps)) };
    const row = [name, tests.length, own, foundBy(tests, matrix).length, steps, ...cellsOf(share)];
    return { share, row, words: `${name} ${figureInWords(share)}` };
  });
  return {
    table: {
      columns: ['suite', 'tests', 'steps', 'faults found', 'equal steps', 'share found', ...ENDS],
      rows: scored.map(({ row }) => row),
    },
    keyFigures: scored.map(({ share }) => share),
    plot: plotWithEnds('bar', 'suite', 'share found'),
    advice: `Of the ${counted(faults.length, 'fault')} that the pool finds, ${inWords(steps)} steps find: ${scored.map(({ words }) => words).join(', ')}.`,
  };
}
