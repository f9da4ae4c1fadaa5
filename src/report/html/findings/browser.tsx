import { uniq } from 'es-toolkit/array';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../model/text.ts';
import type { ShownFinding } from '../../report-data.ts';
import { Choice } from '../parts/choice.tsx';
import { matches, Search } from '../parts/search.tsx';
import { linkTo, type ReportRoute, replaceRoute, type ViewOptions } from '../route.ts';
import { FindingDetail } from './detail.tsx';
import { KIND_WORDS } from './kind.tsx';
import { type FindingGroup, FindingList } from './list.tsx';

/** A finding that starts further down the window than this share is scrolled up. */
const LOWEST_START = 0.7;

/** The list with its search and filter, and the finding that the address names. */
export function FindingBrowser({ groups, route }: { groups: readonly FindingGroup[]; route: ReportRoute }): VNode {
  const findings = groups.flatMap((group) => group.findings);
  const kinds = uniq(findings.map(({ kind }) => kind));
  const filter = { search: route.options.search ?? '', kind: kinds.find((kind) => kind === route.options.kind) };
  const named = findings.find(({ id }) => id === route.item);
  const matching = findings.filter((finding) => passes(finding, filter));
  // A link opens its finding whatever the filter says.
  const current = named ?? matching[0];
  const isListed = (finding: ShownFinding): boolean => finding === current || passes(finding, filter);
  const refilter = (change: ViewOptions): void => {
    const next = { ...filter, ...change };
    const shown = current && passes(current, next) ? current : findings.find((finding) => passes(finding, next));
    replaceRoute(linkTo('findings', shown?.id, next));
  };

  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (named && root.current) reveal(root.current);
  }, [named]);
  return (
    <div class="findings" ref={root}>
      <div class="finder">
        <Search label="Search findings" query={filter.search} onChange={(search) => refilter({ search })} />
        {kinds.length > 1 && (
          <Choice
            label="Kind"
            options={[[undefined, 'All'], ...kinds.map((each) => [each, KIND_WORDS[each]] as const)]}
            value={filter.kind}
            onChange={(kind) => refilter({ kind })}
          />
        )}
        <output class="muted">
          {matching.length < findings.length && `${matching.length} of ${counted(findings.length, 'finding')}`}
          {named && !matching.includes(named) && ', and the one that the link names'}
        </output>
        <FindingList
          groups={groups.map((group) => ({ ...group, findings: group.findings.filter(isListed) }))}
          current={current}
          linkOf={({ id }) => linkTo('findings', id, filter)}
        />
      </div>
      <div>
        {route.item && !named && <p class="notice">This report has no finding {route.item}.</p>}
        {current ? <FindingDetail key={current.id} finding={current} /> : <p class="empty">No finding matches.</p>}
      </div>
    </div>
  );
}

function passes(finding: ShownFinding, { search = '', kind }: ViewOptions): boolean {
  return (!kind || finding.kind === kind) && matches(search, textsOf(finding));
}

function textsOf({ id, summary, title = '', steps, sentences, foldedSentences = [] }: ShownFinding): string[] {
  return [id, summary, title, ...sentences, ...foldedSentences, ...steps.map(({ label }) => label)];
}

/** Brings the open finding's start, and its entry in the list, into the window. */
function reveal(root: HTMLElement): void {
  const start = root.querySelector('article')?.getBoundingClientRect().top ?? 0;
  if (start < 0 || start > innerHeight * LOWEST_START) root.scrollIntoView();
  root.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
}
