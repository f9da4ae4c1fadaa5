import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../../model/collections.ts';
import type { FindingKind } from '../../../model/finding.ts';
import type { ReportData, ShownFinding } from '../../report-data.ts';
import { counted } from '../../words.ts';
import { Choice } from '../parts/choice.tsx';
import { rove } from '../parts/roving.ts';
import { matches, Search } from '../parts/search.tsx';
import { linkTo } from '../route.ts';
import { FindingDetail } from './detail.tsx';
import { KIND_WORDS, Kind } from './kind.tsx';
import { NoFindings } from './no-findings.tsx';

export function FindingsView({ data, id }: { data: ReportData; id: string }): VNode {
  const { findings } = data;
  const [query, setQuery] = useState('');
  const [kind, setKind] = useState<FindingKind | undefined>(undefined);
  if (findings.length === 0) return <NoFindings data={data} />;

  const kinds = [...groupBy(findings, (finding) => finding.kind).keys()];
  const listed = findings.filter((finding) => (!kind || finding.kind === kind) && matches(query, textsOf(finding)));
  const isUnknown = id !== '' && !findings.some((finding) => finding.id === id);
  const current = listed.find((finding) => finding.id === id) ?? listed[0];
  return (
    <div class="findings">
      <div class="finder">
        <Search label="Search findings" query={query} onChange={setQuery} />
        {kinds.length > 1 && (
          <Choice
            label="Kind"
            options={[[undefined, 'All'], ...kinds.map((each) => [each, KIND_WORDS[each]] as const)]}
            value={kind}
            onChange={setKind}
          />
        )}
        <output class="muted">
          {listed.length < findings.length && `${listed.length} of ${counted(findings.length, 'finding')}`}
        </output>
        <FindingList findings={listed} current={current} />
      </div>
      <div>
        {isUnknown && <p class="notice">This report has no finding {id}.</p>}
        {current ? <FindingDetail key={current.id} finding={current} /> : <p class="empty">No finding matches.</p>}
      </div>
    </div>
  );
}

function FindingList({ findings, current }: { findings: ShownFinding[]; current?: ShownFinding }): VNode {
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => {
    link.current?.scrollIntoView({ block: 'nearest' });
    scrollTo(0, 0);
  }, [current]);
  return (
    <ul aria-label="Findings" onKeyDown={rove}>
      {findings.map((finding) => (
        <li key={finding.id}>
          <a
            href={linkTo('findings', finding.id)}
            ref={finding === current ? link : undefined}
            aria-current={finding === current}
            tabIndex={finding === current ? 0 : -1}
          >
            <span class="summary">{finding.summary}</span>
            <span class="muted last-step">
              <Kind kind={finding.kind} /> {finding.steps.at(-1)?.label ?? 'on loading'}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

function textsOf({ id, summary, steps, sentences, foldedSentences = [] }: ShownFinding): string[] {
  return [id, summary, ...sentences, ...foldedSentences, ...steps.map(({ label }) => label)];
}
