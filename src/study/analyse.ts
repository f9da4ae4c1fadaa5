import type { Matrix, MatrixTest, Positions, SuiteKind } from '../model/matrix.ts';
import { seededRandom } from '../model/random.ts';
import type { Cell, Figures, Study, StudyResult } from '../model/study.ts';
import { counted } from '../model/text.ts';
import { aimed } from './aiming.ts';
import { atRandom, type Chooser, foundBy, ofKind } from './chances.ts';
import { eventComposition } from './experiments/composition.ts';
import { betweenCoverages, coverageSizeFixed, coverageSizeIgnored, scoreOnSize } from './experiments/coverage.ts';
import { faultsByKind } from './experiments/criteria.ts';
import { faultDepth } from './experiments/depth.ts';
import { atEqualCost, FEWEST } from './experiments/equal-cost.ts';
import { testLength } from './experiments/length.ts';
import { drawRandomSuites } from './experiments/random-suites.ts';
import { suiteSize } from './experiments/size.ts';
import { successRatios } from './experiments/success.ts';
import { inconclusive, rounded } from './figures.ts';
import { prefixOf } from './prefixes.ts';

const PAPERS = {
  goodSuite: 'Xie and Memon, Studying the Characteristics of a "Good" GUI Test Suite',
  context: 'Yuan, Cohen and Memon, GUI Interaction Testing: Incorporating Event Context',
  coverage: 'Inozemtseva and Holmes, Coverage Is Not Strongly Correlated with Test Suite Effectiveness',
};
const BASELINES = ['blind array', 'random walks'] as const;

type Rival = SuiteKind | Chooser;

type Experiment = [id: string, title: string, run: () => Figures];

/** Always the same results in the same order. One that the data cannot carry has no plot, and says why. */
export function analyse(study: Pick<Study, 'matrix' | 'coverMatrix'>, seed: number): StudyResult[] {
  const [matrix, coverMatrix] = [withListedFaults(study.matrix), withListedFaults(study.coverMatrix)];
  const suites = drawRandomSuites(matrix, seededRandom(seed));
  const foundByWalks = new Set(foundBy(ofKind(matrix, 'steered walks').tests, matrix));
  const pastWalks = { ...matrix, faults: matrix.faults.filter((fault) => !foundByWalks.has(fault)) };
  // Given the whole pool's steps, any choice would take it all.
  const pool = atRandom(
    'unaimed tests',
    matrix.tests.map((test) => prefixOf(test)),
  );
  const unaimed = { ...pool, steps: pool.steps / new Set(matrix.tests.map(({ kind }) => kind)).size };
  const found = foundBy(matrix.tests, matrix).length;
  const lack =
    found < FEWEST.faults
      ? `The pool found ${counted(found, 'fault')}, and it takes ${FEWEST.faults}. The app or the budget is too small.`
      : undefined;

  return [
    ...results(PAPERS.goodSuite, lack, [
      ['suite-size', 'Suite size', () => suiteSize(matrix)],
      ['test-length', 'Test length', () => testLength(matrix)],
      ['length-at-equal-cost', 'Test length at equal cost', against(matrix, ['random walks'], ['short walks'])],
      ['event-composition', 'Event composition', () => eventComposition(matrix)],
      ['success-ratios', 'Success ratios', () => successRatios(matrix)],
      ['fault-depth', 'Shallow and deep faults', () => faultDepth(matrix)],
    ]),
    ...results(PAPERS.context, lack, [['criteria', 'Faults by kind of suite', () => faultsByKind(matrix)]]),
    ...results(PAPERS.context, undefined, [
      ['strength-at-equal-cost', 'Strength at equal cost', against(coverMatrix, ['3-covers'], ['2-covers'])],
      ['position-at-equal-cost', 'Position at equal cost', against(coverMatrix, ['group arrays'], ['2-covers'])],
    ]),
    ...results(PAPERS.context, lack, [
      [
        'criteria-against-random',
        'A covering array against random walks',
        against(matrix, ['blind array'], ['random walks']),
      ],
    ]),
    ...results(PAPERS.coverage, lack, [
      ['raw-score-by-size', 'Raw score by size', () => scoreOnSize(suites, 'raw')],
      ['normalized-score-by-size', 'Normalized score by size', () => scoreOnSize(suites, 'normalized')],
      ['coverage-size-ignored', 'Coverage and score, size ignored', () => coverageSizeIgnored(suites)],
      ['coverage-size-fixed', 'Coverage and score, size fixed', () => coverageSizeFixed(suites)],
    ]),
    ...results(PAPERS.coverage, undefined, [
      ['coverage-kinds', 'Kinds of coverage against each other', () => betweenCoverages(suites)],
    ]),
    ...results(undefined, lack, [
      ['learned-interactions', 'Learned interactions', against(matrix, ['steered walks', 'group pairs'], BASELINES)],
      ['past-the-walks', 'Faults that the steered walks miss', against(pastWalks, ['group pairs'], BASELINES)],
      ['aiming', 'Aiming at the change', against(matrix, [aimed(matrix.tests)], [unaimed, ...BASELINES])],
    ]),
  ];
}

function against(matrix: Matrix, firsts: readonly Rival[], seconds: readonly Rival[]): () => Figures {
  const chooserOf = (one: Rival): Chooser => (typeof one === 'string' ? ofKind(matrix, one) : one);
  return () =>
    atEqualCost(
      matrix,
      firsts.flatMap((first) => seconds.map((second) => [chooserOf(first), chooserOf(second)] as const)),
    );
}

function results(paper: string | undefined, lack: string | undefined, experiments: Experiment[]): StudyResult[] {
  const short = (cell: Cell): Cell => (typeof cell === 'number' ? rounded(cell) : cell);
  return experiments.map(([id, title, run]) => {
    const { table, ...rest } = lack === undefined ? run() : inconclusive(lack);
    return {
      id,
      title,
      ...(paper && { paper }),
      table: { ...table, rows: table.rows.map((row) => row.map(short)) },
      ...rest,
    };
  });
}

/** A fault that the budget cut short has been tried by some tests only, and would favour those. */
function withListedFaults(matrix: Matrix): Matrix {
  const listed = new Set(matrix.faults.map(({ id }) => id));
  const only = (positions: Positions): Positions =>
    Object.fromEntries(Object.entries(positions).filter(([fault]) => listed.has(fault)));
  return { ...matrix, tests: matrix.tests.map((test): MatrixTest => ({ ...test, killed: only(test.killed) })) };
}
