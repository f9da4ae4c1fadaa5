import type { VNode } from 'preact';
import type { Tally } from '../../../model/finding.ts';
import { percent } from '../../words.ts';

export function Share({ tally: { covered, total, infeasible } }: { tally: Tally }): VNode {
  const width = (count: number): string => `${(100 * count) / Math.max(total, 1)}%`;
  return (
    <span class="share" title={`${covered} of ${total}; ${infeasible} infeasible`}>
      <span class="track">
        <span class="many" style={{ width: width(covered) }} />
        <span class="infeasible" style={{ width: width(infeasible) }} />
      </span>
      {percent(covered, total)}
    </span>
  );
}
