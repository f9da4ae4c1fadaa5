import type { VNode } from 'preact';
import type { ShownFinding } from '../../report-data.ts';
import { rove } from '../parts/roving.ts';
import { Kind } from './kind.tsx';

export interface FindingGroup {
  /** Each group but the first shows it as a heading. */
  title: string;
  findings: readonly ShownFinding[];
}

interface Props {
  groups: readonly FindingGroup[];
  current?: ShownFinding;
  linkOf: (finding: ShownFinding) => string;
}

/** The arrow keys move through all groups as through one list. */
export function FindingList({ groups, current, linkOf }: Props): VNode {
  const item = (finding: ShownFinding): VNode => (
    <li key={finding.id}>
      <a href={linkOf(finding)} aria-current={finding === current} tabIndex={finding === current ? 0 : -1}>
        <span class="summary">{finding.summary}</span>
        <span class="muted last-step">
          <Kind kind={finding.kind} /> {finding.steps.at(-1)?.label ?? 'on loading'}
        </span>
      </a>
    </li>
  );
  return (
    <div class="lists">
      <fieldset onKeyDown={rove}>
        {groups.map(
          ({ title, findings }, index) =>
            findings.length > 0 && (
              <div key={title}>
                {index > 0 && <h3 class="muted">{title}</h3>}
                <ul aria-label={title}>{findings.map(item)}</ul>
              </div>
            ),
        )}
      </fieldset>
    </div>
  );
}
