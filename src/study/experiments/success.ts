import { groupBy } from '../../model/collections.ts';
import type { Matrix, MatrixTest } from '../../model/matrix.ts';
import type { Figures, KeyFigure } from '../../model/study.ts';
import { boxColumns, boxPlot, figureInWords, inconclusive } from '../figures.ts';
import { type Showing, showings } from '../firsts.ts';
import { meanOverFaults } from '../statistics/interval.ts';
import { fiveNumbers, mean, median, sum } from '../statistics/summary.ts';

/** Below this ratio, one run of an event more often misses its fault than shows it. */
const EVEN = 0.5;

interface Ratio {
  event: string;
  valueWithout(test?: MatrixTest): number;
}

/** How often an event shows a fault that it can show. */
export function successRatios({ tests }: Matrix): Figures {
  const faults = showings(tests).map((own) => ratiosOf(own, tests));
  if (faults.length === 0) return inconclusive('Every fault that was found showed at the page load, before any event.');
  const events = [...groupBy(faults.flat(), ({ event }) => event)]
    .map(([event, own]) => ({ event, ratios: own.map((ratio) => ratio.valueWithout()) }))
    .sort((a, b) => median(b.ratios) - median(a.ratios));
  const values = (without?: MatrixTest): number[] =>
    faults.map((own) => mean(own.map((ratio) => ratio.valueWithout(without))));
  const ratio: KeyFigure = { name: 'Mean success ratio', unit: 'share', ...meanOverFaults({ tests, values }) };
  const counsel =
    ratio.high < EVEN
      ? ' These faults depend on the state, so one run of each event is not enough.'
      : ratio.low > EVEN
        ? ' One run of each event goes a long way here.'
        : '';
  return {
    table: {
      columns: ['event', 'faults', ...boxColumns('success ratio')],
      rows: events.map(({ event, ratios }) => [event, ratios.length, ...fiveNumbers(ratios)]),
    },
    keyFigures: [ratio],
    plot: boxPlot('event', 'success ratio'),
    advice: `An event that can show a fault does so in ${figureInWords(ratio)} of its runs.${counsel}`,
  };
}

/** For one fault, the ratio of each event that showed it. */
function ratiosOf(ofFault: readonly Showing[], tests: readonly MatrixTest[]): Ratio[] {
  // A kill ends its run, so the events after it had no chance.
  const ends = new Map(ofFault.map(({ test, position }) => [test, position]));
  return [...groupBy(ofFault, ({ event }) => event)].map(([event, own]) => {
    const runsIn = (test: MatrixTest): number =>
      test.ran.slice(0, ends.get(test)).filter((one) => one === event).length;
    const runs = sum(tests.map(runsIn));
    return {
      event,
      valueWithout: (test) =>
        own.filter((one) => one.test !== test).length / Math.max(1, runs - (test ? runsIn(test) : 0)),
    };
  });
}
