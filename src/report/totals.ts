import type { Result, Tally } from '../model/finding.ts';
import { counted } from '../model/text.ts';
import { changeLines } from './change-lines.ts';
import { type Overlap, unplannedEvents } from './headline.ts';
import { duration, percentOfFeasible } from './words.ts';

/** Why a run is not complete. */
export function cutShort({ stoppedEarly }: Pick<Result, 'stoppedEarly'>): string {
  return stoppedEarly
    ? 'It stopped once the changes were covered. Without --stop-early it also tests the rest of the app.'
    : 'The budget ran out before all planned tests had run. A larger --budget tests more.';
}

export function totals({ stats }: Pick<Result, 'stats'>): string {
  const steps = stats.steps === undefined ? '' : ` with ${counted(stats.steps, 'step')}`;
  return `${counted(stats.tests, 'test')}${steps} (${counted(stats.events, 'gesture')} in all, ${duration(stats.seconds)})`;
}

export function coverageLines(
  run: Pick<Result, 'coverage' | 'complete' | 'skipped' | 'stoppedEarly' | 'changes'>,
): string[] {
  const { coverage, complete } = run;
  const unplanned = unplannedEvents(run);
  const shares = [
    share(coverage.events, 'event'),
    share(coverage.pairs, 'pair'),
    share(coverage.tuples, 'tuple'),
    share(coverage.blocks, 'input value'),
    share(coverage.timing, 'timing event'),
  ].flat();
  return [
    ...(shares.length > 0 ? [`Covered ${new Intl.ListFormat('en-GB').format(shares)}.`] : []),
    ...(unplanned > 0 ? [`The plan left out ${counted(unplanned, 'more event')}.`] : []),
    ...changeLines(run),
    ...(complete ? [] : [cutShort(run)]),
  ];
}

export function overlapLines(overlap: Overlap | undefined): string[] {
  if (!overlap?.leftOut) return [];
  const { tests, leftOut } = overlap;
  return [
    `Compared ${counted(tests, 'test')}, and left out ${leftOut} that only one recording has. Record both from the same suite.`,
  ];
}

function share(tally: Tally | undefined, noun: string): string[] {
  if (!tally?.total) return [];
  const { covered, total, infeasible } = tally;
  const rest = infeasible > 0 ? ` of the feasible; ${infeasible.toLocaleString('en-US')} infeasible` : '';
  return [`${covered.toLocaleString('en-US')} of ${counted(total, noun)} (${percentOfFeasible(tally)}${rest})`];
}
