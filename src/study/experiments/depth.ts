import type { Matrix, MatrixTest } from '../../model/matrix.ts';
import type { Figures, KeyFigure } from '../../model/study.ts';
import { counted } from '../../model/text.ts';
import { foundBy } from '../chances.ts';
import { figureInWords } from '../figures.ts';
import { meanOverFaults } from '../statistics/interval.ts';

/** The paper draws no line, but explains the finds of lengths up to 10 by simple conditions. */
const DEEPEST_SHALLOW = 10;
const SMOKE_LENGTH = 2;

export function faultDepth(matrix: Matrix): Figures {
  const { tests } = matrix;
  const found = foundBy(tests, matrix)
    .map(({ id, label }) => {
      const killers = tests.filter(({ killed }) => Object.hasOwn(killed, id));
      const positions = (without?: MatrixTest): number[] =>
        killers.filter((test) => test !== without).map(({ killed }) => killed[id] as number);
      return { label, positions, depth: Math.min(...positions()), killedBy: killers.length };
    })
    .sort((a, b) => b.depth - a.depth || a.killedBy - b.killedBy);
  const beyond = (length: number): KeyFigure => {
    const isBeyond = (positions: number[]): boolean => positions.length > 0 && Math.min(...positions) > length;
    const values = (without?: MatrixTest): number[] =>
      found.map(({ positions }) => Number(isBeyond(positions(without))));
    return {
      name: `Faults that no test shows within ${length} events`,
      unit: 'share',
      ...meanOverFaults({ tests, values }),
    };
  };
  const [pastSmoke, deep] = [beyond(SMOKE_LENGTH), beyond(DEEPEST_SHALLOW)];
  return {
    table: {
      columns: ['fault', 'kind', 'fewest events', 'tests that find it'],
      rows: found.map(({ label, depth, killedBy }) => [
        label,
        depth > DEEPEST_SHALLOW ? 'deep' : 'shallow',
        depth,
        killedBy,
      ]),
    },
    keyFigures: [pastSmoke, deep],
    plot: { kind: 'dot', x: 'fewest events', y: 'tests that find it', series: 'kind' },
    advice: `Of the ${counted(found.length, 'fault')} found, no test shows ${figureInWords(pastSmoke)} within ${SMOKE_LENGTH} events, and ${figureInWords(deep)} within ${DEEPEST_SHALLOW}. Tests are not shrunk, so a rare fault may only look deep.`,
  };
}
