import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { groupBy } from '../../../model/collections.ts';
import type { Group, Model } from '../../../model/gui.ts';
import { counted } from '../../words.ts';
import { Section } from '../parts/section.tsx';
import { HeatMap } from './heat-map.tsx';
import { type CoveredRun, pairLookup } from './pairs.ts';

export function PairCoverage({ run, model }: { run: CoveredRun; model?: Model }): VNode {
  const [chosen, choose] = useState(0);
  const stateOf = useMemo(() => pairLookup(run), [run]);
  const windowOf = (event: string): string | undefined => model?.events.find(({ id }) => id === event)?.window;
  const windows = groupBy(run.pairs.events, windowOf);
  const scopes: Group[] = [
    { name: 'All events', events: [...windows.values()].flat() },
    ...[...windows].flatMap(([name, events]) => (name === undefined ? [] : { name: `Window: ${name}`, events })),
    ...(model?.groups ?? []).map(({ name, events }) => ({ name: `Group: ${name}`, events })),
  ].filter(({ events }) => events.length > 0);
  const { events } = run.pairs;
  const marked = events.flatMap((first) => events.filter((second) => stateOf(first, second) === 'infeasible')).length;
  const unmarked = run.coverage.pairs.infeasible - marked;
  return (
    <Section title="Pairs" note="How often each column's event ran right after each row's.">
      <select aria-label="Events of the heat map" onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
        {scopes.map((scope, index) => (
          <option key={index}>
            {scope.name} ({scope.events.length})
          </option>
        ))}
      </select>
      <HeatMap key={chosen} events={scopes[chosen]?.events ?? []} stateOf={stateOf} windowOf={windowOf} />
      {unmarked > 0 && (
        <p class="muted">Counted, but not listed and so shown as not run: {counted(unmarked, 'infeasible pair')}.</p>
      )}
    </Section>
  );
}
