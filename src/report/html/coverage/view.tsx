import type { VNode } from 'preact';
import type { Tally } from '../../../model/finding.ts';
import type { Model } from '../../../model/gui.ts';
import { ROW_CRITERIA } from '../../../model/suite.ts';
import { counted } from '../../../model/text.ts';
import { cutShort } from '../../totals.ts';
import { Section } from '../parts/section.tsx';
import { Share } from '../parts/share.tsx';
import { Table } from '../parts/table.tsx';
import type { ViewOptions } from '../route.ts';
import { Changes } from './changes.tsx';
import { PairCoverage } from './pair-coverage.tsx';
import type { CoveredRun } from './pairs.ts';
import { SiteCoverage } from './site.tsx';

type CoverageLine = [name: string, meaning: string, tally: Tally | undefined];

/** With the names that papers give them: 2-cover, 2⁺-cover and 2*-cover. */
function meaningsAt(strength: number): Record<(typeof ROW_CRITERIA)[number], string> {
  const each = strength === 2 ? 'each pair of events' : `each tuple of ${counted(strength, 'event')}`;
  return {
    't-cover': `${strength}-cover: ${each}, side by side`,
    't-plus-cover': `${strength}⁺-cover: ${each} in order, with others between`,
    't-star-cover': `${strength}*-cover: ${each}, in both of those ways`,
    'covering-array': `At each choice of positions in a test, ${each}`,
  };
}

export function CoverageView({ run, model, options }: { run: CoveredRun; model?: Model; options: ViewOptions }): VNode {
  const { adequacy, coverage } = run;
  const meanings = meaningsAt(adequacy.strength);
  const lines: CoverageLine[] = [
    ['Events', 'Each event once', coverage.events],
    ['Pairs', 'Each planned pair, side by side', coverage.pairs],
    ['Tuples', 'Those of the criterion asked for', coverage.tuples],
    ['Input values', 'Each kind of value for each field', coverage.blocks],
    ['Timing events', 'Each request held back and failed, and each timer waited for', coverage.timing],
    ['EFG edges', 'Each edge of the event-flow graph: an event, and one that can follow it', adequacy.edges],
    ...ROW_CRITERIA.map((criterion): CoverageLine => [criterion, meanings[criterion], adequacy[criterion]]),
  ];
  return (
    <div class="page">
      {!run.complete && <p class="notice">{cutShort(run)}</p>}
      {run.changes && <Changes changes={run.changes} />}
      <SiteCoverage pages={run.pages} forms={run.forms} />
      <Section
        title="Criteria"
        note={`Only steps that ran are counted, and shares are of what is feasible. Measured for tuples of ${counted(adequacy.strength, 'event')} (the strength, t) in tests of ${adequacy.length} (the length).`}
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
      {run.pairs.events.length > 0 && <PairCoverage run={run} model={model} scope={options.pairs} />}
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
