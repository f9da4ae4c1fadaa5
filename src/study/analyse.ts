import type { Matrix, MatrixTest, Positions } from '../model/matrix.ts';
import { type Random, seededRandom } from '../model/random.ts';
import type { Figures, StudyResult } from '../model/study.ts';
import { drawWithoutEachEvent, eventComposition } from './experiments/composition.ts';
import { convergence } from './experiments/convergence.ts';
import { betweenCoverages, coverageSizeFixed, coverageSizeIgnored, scoreOnSize } from './experiments/coverage.ts';
import { criteriaAgainstRandom, faultsByCriterion } from './experiments/criteria.ts';
import { scoreCriteria } from './experiments/criterion-scores.ts';
import { faultDepth } from './experiments/depth.ts';
import { drawByLength, lengthAtEqualCost, newFaultsByLength, testLength } from './experiments/length.ts';
import { orderOfWork } from './experiments/order.ts';
import { drawRandomSuites } from './experiments/random-suites.ts';
import { drawBySize, executionCost, suiteSize } from './experiments/size.ts';
import { successRatios } from './experiments/success.ts';
import { inconclusive, rounded } from './figures.ts';
import { earliestKills } from './firsts.ts';
import { WalkPool } from './walk-pool.ts';

const PAPERS = {
  goodSuite: 'Xie and Memon, Studying the Characteristics of a "Good" GUI Test Suite',
  context: 'Yuan, Cohen and Memon, GUI Interaction Testing: Incorporating Event Context',
  coverage: 'Inozemtseva and Holmes, Coverage Is Not Strongly Correlated with Test Suite Effectiveness',
};
const FEWEST_WALKS = 10;

type Experiment = [id: string, title: string, run: () => Figures];

/** Always the same results in the same order. One that the data cannot carry has no plot, and says why. */
export function analyse(whole: Matrix, seed: number): StudyResult[] {
  const matrix = withListedFaults(whole);
  // Each draw has its own numbers, so that a change to one experiment leaves the others' figures alone.
  const drawn = <T>(draw: (random: Random) => T): (() => T) => {
    let kept: T | undefined;
    return () => (kept ??= draw(seededRandom(seed)));
  };
  const walks = new WalkPool(matrix);
  const bySize = drawn((random) => drawBySize(walks, random));
  const byLength = drawn((random) => drawByLength(walks, random));
  const byEvent = drawn((random) => drawWithoutEachEvent(walks, random));
  const byCriterion = drawn((random) => scoreCriteria(matrix, random));
  const suites = drawn((random) => drawRandomSuites(matrix, random));
  const convergenceOfAll = (): Figures =>
    convergence({
      'smallest size': bySize().smallest,
      'suite size': bySize().found,
      'test length': byLength(),
      'event composition': byEvent(),
    });
  const noKills =
    earliestKills(matrix.tests).size === 0 ? 'No test found a fault, so there is nothing to compare.' : undefined;

  return [
    ...results(PAPERS.goodSuite, noKills ?? whatWalksLack(walks), [
      ['suite-size', 'Suite size', () => suiteSize(bySize())],
      ['execution-cost', 'Execution cost', () => executionCost(bySize())],
      ['test-length', 'Test length', () => testLength(walks, byLength())],
      ['length-at-equal-cost', 'Test length at equal cost', drawn((random) => lengthAtEqualCost(walks, random))],
      ['new-faults-by-length', 'Faults that each length is first to find', () => newFaultsByLength(walks)],
      ['event-composition', 'Event composition', () => eventComposition(walks, byEvent())],
      ['convergence', 'Convergence', convergenceOfAll],
    ]),
    ...results(PAPERS.goodSuite, noKills, [
      ['success-ratios', 'Success ratios', () => successRatios(matrix)],
      ['fault-depth', 'Shallow and deep faults', () => faultDepth(matrix)],
      ['order-of-work', 'Order of work', drawn((random) => orderOfWork(matrix, random))],
    ]),
    ...results(PAPERS.context, noKills, [
      ['criteria', 'Faults and size by criterion', () => faultsByCriterion(byCriterion())],
      ['criteria-against-random', 'Criteria against random walks', () => criteriaAgainstRandom(byCriterion())],
    ]),
    ...results(PAPERS.coverage, noKills, [
      ['raw-score-by-size', 'Raw score by size', () => scoreOnSize(suites(), 'raw')],
      ['normalized-score-by-size', 'Normalized score by size', () => scoreOnSize(suites(), 'normalized')],
      ['coverage-size-ignored', 'Coverage and score, size ignored', () => coverageSizeIgnored(suites())],
      ['coverage-size-fixed', 'Coverage and score, size fixed', () => coverageSizeFixed(suites())],
    ]),
    ...results(PAPERS.coverage, undefined, [
      ['coverage-kinds', 'Kinds of coverage against each other', () => betweenCoverages(suites())],
    ]),
  ];
}

function results(paper: string, lack: string | undefined, experiments: Experiment[]): StudyResult[] {
  return experiments.map(([id, title, run]) => {
    const { table, ...rest } = lack === undefined ? run() : inconclusive(lack);
    return { id, title, paper, table: { ...table, rows: table.rows.map((row) => row.map(rounded)) }, ...rest };
  });
}

function whatWalksLack({ tests, events, faults }: WalkPool): string | undefined {
  if (tests.length < FEWEST_WALKS) {
    return `Drawing suites takes ${FEWEST_WALKS} walks, and the pool has ${tests.length}. Raise the budget.`;
  }
  if (events.length === 0) return 'No event of any walk could be run.';
  return faults.size === 0 ? 'No walk found a fault, so there is nothing to compare.' : undefined;
}

/** A fault that the budget cut short has been tried by some tests only, and would favour those. */
function withListedFaults(matrix: Matrix): Matrix {
  const listed = new Set(matrix.faults.map(({ id }) => id));
  const only = (positions: Positions): Positions =>
    Object.fromEntries(Object.entries(positions).filter(([fault]) => listed.has(fault)));
  return { ...matrix, tests: matrix.tests.map((test): MatrixTest => ({ ...test, killed: only(test.killed) })) };
}
