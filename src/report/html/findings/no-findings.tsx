import type { VNode } from 'preact';
import { type Headline, headlineOf } from '../../headline.ts';
import type { ReportData } from '../../report-data.ts';
import { siteLines } from '../../site-lines.ts';
import { coverageLines, overlapLines, totals } from '../../totals.ts';
import { counted } from '../../words.ts';
import { caveatCount } from '../coverage/caveats.tsx';
import { linkTo } from '../route.ts';

/** A cross, an exclamation mark and a tick. */
const SIGNS: Record<Headline['state'], string> = {
  failed: 'm16 16 16 16m0-16-16 16',
  partial: 'M24 13v14m0 8v.1',
  passed: 'm14 25 7 7 13-15',
};

export function NoFindings({ data }: { data: ReportData }): VNode {
  const { run, overlap } = data;
  const { state, text } = headlineOf(data);
  const caveats = run ? caveatCount(run) : 0;
  return (
    <div class={`no-findings ${state}`}>
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <circle cx="24" cy="24" r="24" />
        <path d={SIGNS[state]} />
      </svg>
      <h2>{text}</h2>
      {(run ? [`Ran ${totals(run)}.`, ...siteLines(run), ...coverageLines(run)] : overlapLines(overlap)).map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
      {run && (
        <p class="links">
          <a href={linkTo('coverage')}>See what was covered</a>
          {caveats > 0 && <a href={linkTo('caveats')}>See {counted(caveats, 'caveat')}</a>}
        </p>
      )}
    </div>
  );
}
