import type { VNode } from 'preact';
import type { Tally } from '../../../model/finding.ts';
import type { Model } from '../../../model/gui.ts';
import { ROW_CRITERIA } from '../../../model/suite.ts';
import { cutShort } from '../../totals.ts';
import { percent } from '../../words.ts';
import { Section } from '../parts/section.tsx';
import { Table } from '../parts/table.tsx';
import { Changes } from './changes.tsx';
import { PairCoverage } from './pair-coverage.tsx';
import type { CoveredRun } from './pairs.ts';
import { SiteCoverage } from './site.tsx';

type CoverageLine = [name: string, meaning: string, tally: Tally | undefined];

const MEANINGS: Record<(typeof ROW_CRITERIA)[number], string> = {
  't-cover': 'Each tuple, side by side',
  't-plus-cover': 'Each tuple in order, with a gap',
  't-star-cover': 'Each tuple, both ways',
  'covering-array': 'Each tuple at each set of positions',
};

export function CoverageView({ run, model }: { run: CoveredRun; model?: Model }): VNode {
  const { adequacy, coverage } = run;
  const lines: CoverageLine[] = [
    ['Events', 'Each event once', coverage.events],
    ['Pairs', 'Each planned pair, side by side', coverage.pairs],
    ['Tuples', 'Those of the criterion asked for', coverage.tuples],
    ['Input values', 'Each block of each field', coverage.blocks],
    ['Timing events', 'Each request held back and failed, and each timer waited for', coverage.timing],
    ['EFG edges', 'Each edge of the event-flow graph', adequacy.edges],
    ...ROW_CRITERIA.map((criterion): CoverageLine => [criterion, MEANINGS[criterion], adequacy[criterion]]),
  ];
  return (
    <div class="page">
      {!run.complete && <p class="notice">{cutShort(run)}</p>}
      {run.changes && <Changes changes={run.changes} />}
      <SiteCoverage pages={run.pages} forms={run.forms} />
      <Section
        title="Criteria"
        note={`Only steps that ran are counted. Strength ${adequacy.strength}, length ${adequacy.length}.`}
      >
        <div class="criteria">
          <Table
            label="Criteria"
            columns={['Criterion', 'Requires', 'Share', 'Covered', 'Of', 'Infeasible']}
            items={lines.flatMap(([name, meaning, tally]) => (tally ? { name, meaning, tally } : []))}
            cells={({ name, meaning, tally }) => [
              name,
              <span class="muted">{meaning}</span>,
              <Share tally={tally} />,
              ...[tally.covered, tally.total, tally.infeasible].map((count) => count.toLocaleString('en-US')),
            ]}
          />
        </div>
      </Section>
      {run.pairs.events.length > 0 && <PairCoverage run={run} model={model} />}
      {adequacy.groups.length > 0 && (
        <Section title="By group">
          <Table
            label="Groups"
            columns={['Group', ...ROW_CRITERIA]}
            items={adequacy.groups}
            cells={(group) => [group.name, ...ROW_CRITERIA.map((criterion) => <Share tally={group[criterion]} />)]}
          />
        </Section>
      )}
    </div>
  );
}

function Share({ tally: { covered, total, infeasible } }: { tally: Tally }): VNode {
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
