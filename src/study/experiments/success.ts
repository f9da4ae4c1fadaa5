import { countUp, groupBy } from '../../model/collections.ts';
import type { Matrix, MatrixTest } from '../../model/matrix.ts';
import type { Figures } from '../../model/study.ts';
import { boxColumns, boxPlot, inconclusive, inWords, shareInWords } from '../figures.ts';
import { kills } from '../firsts.ts';
import { fiveNumbers, median } from '../statistics/summary.ts';

const SURE = 0.95;

/** How often an event shows a fault that it can show. */
export function successRatios({ tests }: Matrix): Figures {
  const pairs = ratiosOf(tests);
  if (pairs.length === 0) return inconclusive('Every fault that was found showed at the page load, before any event.');
  const events = [...groupBy(pairs, ({ event }) => event)]
    .map(([event, own]) => ({ event, ratios: own.map(({ ratio }) => ratio) }))
    .sort((a, b) => median(b.ratios) - median(a.ratios));
  const typical = median(pairs.map(({ ratio }) => ratio));
  const runs = Math.ceil(Math.log(1 - SURE) / Math.log(1 - typical));
  const counsel =
    runs > 1
      ? `At that rate it takes ${inWords(runs)} runs of the event, in varied states, to be ${100 * SURE}% sure of showing it.`
      : 'One run of each event goes a long way here.';
  return {
    table: {
      columns: ['event', 'faults', ...boxColumns('success ratio')],
      rows: events.map(({ event, ratios }) => [event, ratios.length, ...fiveNumbers(ratios)]),
    },
    plot: boxPlot('event', 'success ratio'),
    advice: `An event that can show a fault does so in a median ${shareInWords(typical)} of its runs. ${counsel}`,
  };
}

/** For each fault, the ratio of each event that showed it. */
function ratiosOf(tests: readonly MatrixTest[]): { event: string; ratio: number }[] {
  const runs = new Map<string, number>();
  for (const event of tests.flatMap(({ ran }) => ran)) countUp(runs, event);
  const allKills = tests.flatMap((test) =>
    kills(test).map(([fault, position]) => ({ fault, position, ran: test.ran })),
  );
  return [...groupBy(allKills, ({ fault }) => fault).values()].flatMap((ofFault) => {
    const [successes, unseen] = [new Map<string, number>(), new Map<string, number>()];
    for (const { ran, position } of ofFault) {
      if (position > 0) countUp(successes, ran[position - 1] as string);
      // A kill ends its run, so the events after it had no chance.
      for (const event of ran.slice(position)) countUp(unseen, event);
    }
    return [...successes].map(([event, count]) => ({
      event,
      ratio: count / ((runs.get(event) as number) - (unseen.get(event) ?? 0)),
    }));
  });
}
