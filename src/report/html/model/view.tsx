import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { GuiEvent, SkippedEvent } from '../../../model/gui.ts';
import { counted } from '../../../model/text.ts';
import { dotOf } from '../../data/dot.ts';
import { type Cluster, eventsOf, type GraphName } from '../../data/event-graph.ts';
import { mermaidOf } from '../../data/mermaid.ts';
import type { ReportData } from '../../report-data.ts';
import { Choice } from '../parts/choice.tsx';
import { matches, Search } from '../parts/search.tsx';
import { linkTo, type ReportRoute, replaceRoute, type ViewOptions } from '../route.ts';
import { Cards } from './cards.tsx';
import { clusteringsOf, clustersOf } from './clusters.ts';
import { EventDiagram } from './event-diagram.tsx';
import { Inspector } from './inspector.tsx';
import { ClusterMap } from './map.tsx';
import { usePanelFocus } from './panel-focus.ts';

const GRAPHS = [
  ['efg', 'EFG'],
  ['eig', 'EIG'],
] as const;
const GRAPH_NOTES: Record<GraphName, string> = {
  efg: 'The event-flow graph (EFG) holds each thing that a user can do. An edge leads to what can be done right after.',
  eig: 'The event-interaction graph (EIG) leaves out the events that only open or close something. An edge leads to what can be done next, through any menus.',
};

interface Props {
  gui: NonNullable<ReportData['gui']>;
  skipped: readonly SkippedEvent[];
  route: ReportRoute;
}

export function ModelView({ gui: { model, graph }, skipped, route: { item: id, options } }: Props): VNode {
  const which = options.graph === 'eig' ? 'eig' : 'efg';
  const clusterings = useMemo(() => clusteringsOf(model), [model]);
  const clustering = clusterings.find((each) => each === options.by) ?? clusterings[0];
  const query = options.search ?? '';
  const events = useMemo(() => eventsOf(model, graph, which), [model, graph, which]);
  const clusters = useMemo(() => clustersOf(events, model, clustering), [events, model, clustering]);
  const picked = clusters.find(({ name }) => name === options.in);
  const event = events.find((each) => each.id === id);
  // A link in the EIG's inspector may lead to a structural event.
  const inspected = event ?? model.events.find((each) => each.id === id);
  const home = event ? [picked, ...clusters].find((cluster) => cluster?.events.includes(event)) : picked;
  const listed = matching(picked && !query ? [picked] : clusters, query);
  const listedIds = new Set(listed.flatMap((cluster) => cluster.events.map((each) => each.id)));
  const edges = events.reduce((sum, { follows }) => sum + follows.length, 0);

  const choose = (change: ViewOptions, item = id): void =>
    replaceRoute(linkTo('model', item, { ...options, ...change }));
  // A link drops the search and the picked cluster where they would hide its event.
  const linkOf = (target: string): string =>
    linkTo('model', target, listedIds.has(target) ? options : { ...options, search: '', in: '' });
  const panel = useRef<HTMLElement>(null);
  usePanelFocus(panel, id);
  const close = (): void => {
    document.querySelector<HTMLElement>('.cards [aria-current=true]')?.focus({ preventScroll: true });
    choose({}, '');
  };
  return (
    <div class="model">
      <div class="bar">
        <Choice label="Graph" options={GRAPHS} value={which} onChange={(name) => choose({ graph: name })} />
        <Choice
          label="Clusters"
          options={clusterings.map((each) => [each, `By ${each}`] as const)}
          value={clustering}
          onChange={(by) => choose({ by, in: '' })}
        />
        <Search label="Search events" query={query} onChange={(search) => choose({ search })} />
        <output class="muted">
          {counted(events.length, 'event')}, {counted(edges, 'edge')}
        </output>
        <button type="button" onClick={() => download(`${which}.dot`, dotOf(model, graph, which))}>
          Download DOT
        </button>
        <button type="button" onClick={() => download(`${which}.mmd`, mermaidOf(model, graph, which))}>
          Download Mermaid
        </button>
        <p class="muted about">{GRAPH_NOTES[which]}</p>
      </div>
      <div class="drawing">
        {id && !inspected && <p class="notice">This report has no event {id}.</p>}
        {!query && clusters.length > 1 && (
          <ClusterMap
            clusters={clusters}
            clustering={clustering}
            picked={picked}
            home={home}
            event={event}
            onPick={(cluster) => choose({ in: cluster?.name }, '')}
          />
        )}
        {!query && events.length > 0 && (
          <EventDiagram events={events} clusters={clusters} home={home} event={event} linkOf={linkOf} />
        )}
        <Cards clusters={listed} event={event} linkOf={linkOf} />
      </div>
      <aside ref={panel} class={inspected ? 'panel open' : 'panel'} aria-label="Event">
        {inspected ? (
          <>
            <Inspector
              key={id}
              event={inspected}
              events={events}
              model={model}
              graph={graph}
              skipped={skipped}
              linkOf={linkOf}
            />
            <button type="button" class="close" aria-label="Close the panel" onClick={close}>
              ×
            </button>
          </>
        ) : (
          <>
            <h2>Pick an event</h2>
            <p class="muted">See how to get to it, what enables it and what can follow it.</p>
          </>
        )}
        <p class="chips key">
          <span class="chip structural">only opens or closes something</span>
          <span class="chip follows">can follow the picked event</span>
        </p>
      </aside>
    </div>
  );
}

function matching(clusters: readonly Cluster[], query: string): Cluster[] {
  const isMatch = ({ id, given }: GuiEvent, name: string): boolean => matches(query, [id, given?.name ?? '', name]);
  return clusters
    .map(({ name, events }) => ({ name, events: events.filter((event) => isMatch(event, name)) }))
    .filter(({ events }) => events.length > 0);
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
