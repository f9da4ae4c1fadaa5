import { getOrCreate } from '../../model/collections.ts';
import type { MatrixTest } from '../../model/matrix.ts';
import { type Random, randomBelow } from '../../model/random.ts';
import type { Figures } from '../../model/study.ts';
import { converge, type Observations } from '../converge.ts';
import { inWords } from '../figures.ts';
import { type Prefix, prefixOf } from '../prefixes.ts';
import { highest, mean } from '../statistics/summary.ts';
import type { WalkPool } from '../walk-pool.ts';

/** A replacement is the best of so many walks. Trying all of them would take most of the study's time. */
const CANDIDATES = 4;
/** A mean of fewer suites says more about chance than about the event. */
const FEWEST_SUITES = 10;

/** For each event, the faults that a suite loses when its tests with that event are replaced. */
export function drawWithoutEachEvent(pool: WalkPool, random: Random): Observations {
  const removers = pool.events.map((event) => remover(pool, event, random));
  return converge(removers.length, () => {
    const suite = pool.eventsRun.untilComplete(pool.draw(random));
    // A suite of over half the walks leaves too few to replace its tests with.
    if (2 * suite.length > pool.tests.length || !pool.runsEveryEvent(suite)) return [];
    const found = pool.faults.count(suite);
    return removers.map((remove) => {
      const without = remove(suite);
      return without && found - pool.faults.count(without);
    });
  });
}

/** Gives a suite of the same size and lengths that runs every event but this one, where it finds one. */
function remover(pool: WalkPool, event: string, random: Random): (suite: Prefix[]) => Prefix[] | undefined {
  const clear = new Map(pool.tests.map((test) => [test, eventsBefore(event, test)]));
  const isClear = (test: MatrixTest, length: number): boolean => (clear.get(test) as number) >= length;
  const byLength = new Map<number, MatrixTest[]>();
  return (suite) => {
    const kept = suite.filter(({ test, length }) => isClear(test, length));
    for (const { length } of suite.filter((prefix) => !isClear(prefix.test, prefix.length))) {
      const walks = getOrCreate(byLength, length, () => pool.tests.filter((test) => isClear(test, length)));
      const candidates: Prefix[] = [];
      const start = randomBelow(walks.length, random);
      for (let offset = 0; offset < walks.length && candidates.length < CANDIDATES; offset++) {
        const test = walks[(start + offset) % walks.length] as MatrixTest;
        if (!kept.some((prefix) => prefix.test === test)) candidates.push({ test, length });
      }
      if (candidates.length === 0) return undefined;
      kept.push(highest(candidates, pool.eventsRun.counterWith(kept)));
    }
    return pool.eventsRun.count(kept) === pool.events.length - 1 ? kept : undefined;
  };
}

function eventsBefore(event: string, { ran }: MatrixTest): number {
  return ran.includes(event) ? ran.indexOf(event) : ran.length;
}

export function eventComposition(pool: WalkPool, { series }: Observations): Figures {
  const events = pool.events
    .map((event, index) => {
      const losses = series[index] ?? [];
      const foundWithout = pool.faults.count(pool.tests.map((test) => prefixOf(test, eventsBefore(event, test))));
      const lost = losses.length < FEWEST_SUITES ? null : mean(losses);
      return { event, suites: losses.length, lost, needed: pool.faults.size - foundWithout };
    })
    .sort((a, b) => (b.lost ?? -Infinity) - (a.lost ?? -Infinity) || b.needed - a.needed);
  const table = {
    columns: ['event left out', 'faults lost', 'suites', 'faults never found without it'],
    rows: events.map(({ event, lost, suites, needed }) => [event, lost, suites, needed]),
  };
  const [worst] = events;
  const needed = events.filter((event) => event.needed > 0).length;
  const counsel =
    needed > 0
      ? `For ${needed} of the ${events.length} events, some fault is never found without it, so run every event before repeating any.`
      : 'No fault depends on one event alone.';
  if (!worst || worst.lost === null) {
    return {
      table,
      plot: { kind: 'bar', x: 'event left out', y: 'faults never found without it' },
      advice: `The walks are too few to build suites that lack just one event. ${counsel}`,
    };
  }
  return {
    table,
    plot: { kind: 'bar', x: 'event left out', y: 'faults lost' },
    advice: `Leaving out ${worst.event} costs a suite most faults: ${inWords(worst.lost)} on average. ${counsel}`,
  };
}
