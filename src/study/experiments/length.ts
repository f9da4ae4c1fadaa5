import { range } from 'es-toolkit/math';
import type { Matrix, MatrixTest } from '../../model/matrix.ts';
import type { Figures, KeyFigure } from '../../model/study.ts';
import { foundBy, ofKind } from '../chances.ts';
import { cellsOf, ENDS, figureInWords, inconclusive, plotWithEnds } from '../figures.ts';
import { earliestKills } from '../firsts.ts';
import { WALKS } from '../pool/plan.ts';
import { difference, meanOverFaults, type PerFault } from '../statistics/interval.ts';
import { tooFewTests } from './equal-cost.ts';

/** The same walks, cut at each length. */
export function testLength(matrix: Matrix): Figures {
  const walks = ofKind(matrix, 'random walks');
  const lack = tooFewTests(walks);
  if (lack) return inconclusive(lack);
  const longest = Math.max(...walks.tests.map(({ ran }) => ran.length));
  if (longest <= WALKS.shortest) return inconclusive(`No walk ran more than ${WALKS.shortest} events.`);
  const faults = foundBy(matrix.tests, matrix);
  const foundAt = (length: number): PerFault<MatrixTest> => {
    const { chances, steps } = ofKind(matrix, 'random walks', length);
    return chances(faults, steps);
  };
  const firstLengths = [...earliestKills(walks.tests).values()].map((position) => Math.max(position, WALKS.shortest));
  const gain: KeyFigure = {
    name: `Equally many walks of length ${WALKS.longest} against length ${WALKS.shortest}`,
    unit: 'gain',
    ...meanOverFaults(difference(foundAt(longest), foundAt(WALKS.shortest))),
  };
  const counsel =
    gain.low > 0 ? 'They also cost more, so compare at equal cost.' : 'That does not show that length matters.';
  return {
    table: {
      columns: ['length', 'new faults', 'share found', ...ENDS],
      rows: range(WALKS.shortest, longest + 1).map((length) => [
        length,
        firstLengths.filter((first) => first === length).length,
        ...cellsOf(meanOverFaults(foundAt(length))),
      ]),
    },
    keyFigures: [gain],
    plot: plotWithEnds('line', 'length', 'share found'),
    advice: `Whole walks find ${figureInWords(gain)} of the pool's faults over their first ${WALKS.shortest} events. ${counsel}`,
  };
}
