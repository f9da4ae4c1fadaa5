import { getOrCreate } from '../../../model/collections.ts';
import type { ReportData } from '../../report-data.ts';

export type CoveredRun = NonNullable<ReportData['run']>;

/** How often the second event ran right after the first. */
export type PairState = number | 'infeasible';

export type PairLookup = (first: string, second: string) => PairState;

export function pairLookup({ pairs, adequacy }: CoveredRun): PairLookup {
  const states = new Map<string, Map<string, PairState>>();
  const after = (first: string): Map<string, PairState> => getOrCreate(states, first, () => new Map());
  for (const measures of [adequacy, ...adequacy.groups]) {
    for (const { events, infeasible } of measures['t-cover'].missing) {
      const [first = '', second = ''] = events;
      if (infeasible && events.length === 2) after(first).set(second, 'infeasible');
    }
  }
  for (const row of pairs.ran) {
    for (const [index, second] of row.slice(1).entries()) {
      const seconds = after(row[index] as string);
      const state = seconds.get(second);
      seconds.set(second, typeof state === 'number' ? state + 1 : 1);
    }
  }
  return (first, second) => states.get(first)?.get(second) ?? 0;
}
