import { capitalize } from 'es-toolkit/string';
import type { Matrix } from '../../model/matrix.ts';
import type { Cell, Estimate, Figures, KeyFigure } from '../../model/study.ts';
import { counted } from '../../model/text.ts';
import { type Chooser, foundBy } from '../chances.ts';
import { cellsOf, ENDS, figureInWords, inconclusive, inWords, plotWithEnds } from '../figures.ts';
import { difference, meanOverFaults } from '../statistics/interval.ts';
import { sum } from '../statistics/summary.ts';

/** With fewer, an interval is not to be trusted. */
export const FEWEST = { tests: 5, faults: 10 };
/** Suites that both find this share leave too little to differ in. */
const NEARLY_ALL = 0.9;
/** An interval within so much of zero shows that two suites are alike. */
const SLIGHT = 0.1;

const COLUMNS = [
  ...['comparison', 'steps', 'faults that either finds', 'share of the first', 'share of the second'],
  ...['faults that only the first finds', 'faults that only the second finds', 'gain', ...ENDS],
];

interface Contrast {
  row?: Cell[];
  keyFigure?: KeyFigure;
  advice: string;
}

export function tooFewTests({ name, tests }: Chooser): string | undefined {
  if (tests.length >= FEWEST.tests) return undefined;
  return `The pool has ${counted(tests.length, 'test')} of the ${name}, and it takes ${FEWEST.tests}. The app or the budget is too small.`;
}

/** What an interval lets one say of a gain. */
export function verdictOn({ low, high }: Estimate, first: string, second: string): string {
  if (low > 0) return `Prefer the ${first}.`;
  if (high < 0) return `Prefer the ${second}.`;
  return low >= -SLIGHT && high <= SLIGHT
    ? 'There is little to choose between them.'
    : 'That does not tell them apart.';
}

/** Sets the first of each pair against the second. */
export function atEqualCost(matrix: Matrix, pairs: readonly (readonly [Chooser, Chooser])[]): Figures {
  const comparisons = pairs.map(([first, second]) => compare(matrix, first, second));
  const table = { columns: COLUMNS, rows: comparisons.flatMap(({ row }) => (row ? [row] : [])) };
  const keyFigures = comparisons.flatMap(({ keyFigure }) => keyFigure ?? []);
  const advice = [...new Set(comparisons.map((one) => one.advice))].join(' ');
  if (keyFigures.length === 0) return inconclusive(advice, table);
  return { table, keyFigures, plot: plotWithEnds('bar', 'comparison', 'gain'), advice };
}

function compare(matrix: Matrix, first: Chooser, second: Chooser): Contrast {
  const lack = tooFewTests(first) ?? tooFewTests(second);
  if (lack) return { advice: lack };
  const name = `${capitalize(first.name)} against ${second.name}`;
  const steps = Math.min(first.steps, second.steps);
  const faults = foundBy([...first.tests, ...second.tests], matrix);
  if (faults.length < FEWEST.faults) {
    return {
      row: [name, steps, faults.length, ...COLUMNS.slice(3).map(() => null)],
      advice: `${name}: they find ${counted(faults.length, 'fault')}, too few to tell.`,
    };
  }
  const [one, other] = [first.chances(faults, steps), second.chances(faults, steps)];
  const [ofOne, ofOther] = [one.values(), other.values()];
  const shares = [ofOne, ofOther].map((chances) => sum(chances) / faults.length);
  const only = (found: number[], missed: number[]): number =>
    sum(found.map((chance, fault) => chance * (1 - (missed[fault] as number))));
  const keyFigure: KeyFigure = { name, unit: 'gain', ...meanOverFaults(difference(one, other), -1) };
  const isEasy = Math.min(...shares) >= NEARLY_ALL && keyFigure.low <= 0 && keyFigure.high >= 0;
  const verdict = isEasy
    ? 'Both find nearly all, so these faults are too easy to tell them apart.'
    : verdictOn(keyFigure, first.name, second.name);
  return {
    row: [name, steps, faults.length, ...shares, only(ofOne, ofOther), only(ofOther, ofOne), ...cellsOf(keyFigure)],
    keyFigure,
    advice: `${name}: ${figureInWords(keyFigure)} of ${faults.length} faults in ${inWords(steps)} steps. ${verdict}`,
  };
}
