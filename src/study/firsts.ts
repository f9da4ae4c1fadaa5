import { groupBy } from '../model/collections.ts';
import type { MatrixTest } from '../model/matrix.ts';
import type { FirstPositions } from './prefixes.ts';

export function kills({ killed }: MatrixTest): FirstPositions {
  return Object.entries(killed);
}

export function firstRuns({ ran }: MatrixTest, events: readonly string[]): FirstPositions {
  return events.map((event) => [event, ran.indexOf(event) + 1] as const).filter(([, position]) => position > 0);
}

/** For each fault that the tests kill, the fewest events in which one does. */
export function earliestKills(tests: readonly MatrixTest[]): Map<string, number> {
  const earliest = new Map<string, number>();
  for (const [fault, position] of tests.flatMap(kills)) {
    earliest.set(fault, Math.min(position, earliest.get(fault) ?? position));
  }
  return earliest;
}

/** A kill after an event. */
export interface Showing {
  test: MatrixTest;
  position: number;
  event: string;
}

/** The showings of each fault that has any. */
export function showings(tests: readonly MatrixTest[]): Showing[][] {
  const all = tests.flatMap((test) =>
    kills(test)
      .filter(([, position]) => position > 0)
      .map(([fault, position]) => ({ fault, test, position, event: test.ran[position - 1] as string })),
  );
  return [...groupBy(all, ({ fault }) => fault).values()];
}
