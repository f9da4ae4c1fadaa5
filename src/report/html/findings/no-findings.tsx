import type { VNode } from 'preact';
import { type Headline, headlineOf } from '../../headline.ts';
import type { ReportData } from '../../report-data.ts';
import { overlapLines } from '../../totals.ts';

/** A cross, an exclamation mark and a tick. */
const SIGNS: Record<Headline['state'], string> = {
  failed: 'm16 16 16 16m0-16-16 16',
  partial: 'M24 13v14m0 8v.1',
  passed: 'm14 25 7 7 13-15',
};

export function NoFindings({ data }: { data: ReportData }): VNode {
  const { overlap } = data;
  const { state, text } = headlineOf(data);
  return (
    <div class={`no-findings ${state}`}>
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <circle cx="24" cy="24" r="24" />
        <path d={SIGNS[state]} />
      </svg>
      <h2>{text}</h2>
      {overlapLines(overlap).map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
    </div>
  );
}
