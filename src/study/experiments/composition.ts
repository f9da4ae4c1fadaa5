import { uniq } from 'es-toolkit/array';
import { groupBy } from '../../model/collections.ts';
import type { Matrix, MatrixTest } from '../../model/matrix.ts';
import type { Figures, KeyFigure } from '../../model/study.ts';
import { counted } from '../../model/text.ts';
import { figureInWords, inconclusive } from '../figures.ts';
import { showings } from '../firsts.ts';
import { meanOverFaults } from '../statistics/interval.ts';

const MOST = 0.5;

/** The faults that are lost with an event. One that a single test finds cannot show that, and is left out. */
export function eventComposition({ tests }: Matrix): Figures {
  const faults = showings(tests).filter((own) => own.length > 1);
  if (faults.length === 0) return inconclusive('No fault shows at an event in two tests.');
  const eventsOfFaults = (without?: MatrixTest): string[][] =>
    faults.map((own) => uniq(own.filter(({ test }) => test !== without).map(({ event }) => event)));
  const tied: KeyFigure = {
    name: 'Faults that only one event shows',
    unit: 'share',
    ...meanOverFaults({
      tests,
      values: (without?: MatrixTest) => eventsOfFaults(without).map(({ length }) => Number(length === 1)),
    }),
  };
  const shown = eventsOfFaults().flatMap((events) => events.map((event) => ({ event, isOnly: events.length === 1 })));
  const events = [...groupBy(shown, ({ event }) => event)]
    .map(([event, own]) => ({ event, shown: own.length, only: own.filter(({ isOnly }) => isOnly).length }))
    .sort((a, b) => b.only - a.only || b.shown - a.shown);
  const counsel = tied.low > MOST ? ' Most depend on one event, so run every event before repeating any.' : '';
  return {
    table: {
      columns: ['event', 'faults shown', 'faults that no other event shows'],
      rows: events.map(({ event, shown, only }) => [event, shown, only]),
    },
    keyFigures: [tied],
    plot: { kind: 'bar', x: 'event', y: 'faults that no other event shows' },
    advice: `Of the ${counted(faults.length, 'fault')} that several tests find, ${figureInWords(tied)} show at one event only.${counsel}`,
  };
}
