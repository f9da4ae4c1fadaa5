import type { VNode } from 'preact';
import type { Tally } from '../../../model/finding.ts';
import { percentOfFeasible } from '../../words.ts';

export function Share({ tally }: { tally: Tally }): VNode {
  const { covered, total, infeasible } = tally;
  const width = (count: number): string => `${(100 * count) / Math.max(total, 1)}%`;
  return (
    <span class="share" title={`${covered} of ${total}; ${infeasible} infeasible`}>
      <span class="track">
        <span class="many" style={{ width: width(covered) }} />
        <span class="infeasible" style={{ width: width(infeasible) }} />
      </span>
      {percentOfFeasible(tally)}
    </span>
  );
}
