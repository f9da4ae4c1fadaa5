import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../model/collections.ts';
import type { Group, Model } from '../../../model/gui.ts';
import { counted } from '../../../model/text.ts';
import { Section } from '../parts/section.tsx';
import { linkTo, replaceRoute } from '../route.ts';
import { HeatMap } from './heat-map.tsx';
import { type CoveredRun, pairLookup } from './pairs.ts';

export function PairCoverage({ run, model, scope }: { run: CoveredRun; model?: Model; scope?: string }): VNode {
  const stateOf = useMemo(() => pairLookup(run), [run]);
  const windowOf = (event: string): string | undefined => model?.events.find(({ id }) => id === event)?.window;
  const windows = groupBy(run.pairs.events, windowOf);
  const scopes: Group[] = [
    { name: 'All events', events: [...windows.values()].flat() },
    ...[...windows].flatMap(([name, events]) => (name === undefined ? [] : { name: `Window: ${name}`, events })),
    ...(model?.groups ?? []).map(({ name, events }) => ({ name: `Group: ${name}`, events })),
  ].filter(({ events }) => events.length > 0);
  const chosen = scopes.find(({ name }) => name === scope) ?? scopes[0];
  const { events } = run.pairs;
  const marked = events.flatMap((first) => events.filter((second) => stateOf(first, second) === 'infeasible')).length;
  const unmarked = run.coverage.pairs.infeasible - marked;
  return (
    <Section title="Pairs" note="How often each column's event ran right after each row's.">
      <select
        aria-label="Events of the heat map"
        value={chosen?.name}
        onChange={({ currentTarget }) => replaceRoute(linkTo('coverage', '', { pairs: currentTarget.value }))}
      >
        {scopes.map(({ name, events }) => (
          <option key={name} value={name}>
            {name} ({events.length})
          </option>
        ))}
      </select>
      <HeatMap key={chosen?.name} events={chosen?.events ?? []} stateOf={stateOf} windowOf={windowOf} />
      {unmarked > 0 && (
        <p class="muted">Counted, but not listed and so shown as not run: {counted(unmarked, 'infeasible pair')}.</p>
      )}
    </Section>
  );
}
