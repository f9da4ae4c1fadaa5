import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { dotOf } from '../../data/dot.ts';
import { byWindow, type Cluster, eventsOf, type GraphName } from '../../data/event-graph.ts';
import { mermaidOf } from '../../data/mermaid.ts';
import type { ReportData } from '../../report-data.ts';
import { counted } from '../../words.ts';
import { Choice } from '../parts/choice.tsx';
import { matches, Search } from '../parts/search.tsx';
import { linkTo } from '../route.ts';
import { Cards } from './cards.tsx';
import { byGroup } from './clusters.ts';
import { Inspector } from './inspector.tsx';
import { ClusterMap } from './map.tsx';

const GRAPHS = [
  ['efg', 'EFG'],
  ['eig', 'EIG'],
] as const;
const CLUSTERINGS = [
  ['window', 'By window'],
  ['group', 'By group'],
] as const;
const GRAPH_NOTES: Record<GraphName, string> = {
  efg: 'In the event-flow graph, an edge says that one event can be performed right after another.',
  eig: 'The event-interaction graph leaves out the events that only open or close something.',
};

export function ModelView({ gui: { model, graph }, id }: { gui: NonNullable<ReportData['gui']>; id: string }): VNode {
  const [which, setWhich] = useState<GraphName>('efg');
  const [clustering, setClustering] = useState<'window' | 'group'>('window');
  const [query, setQuery] = useState('');
  const [lastPicked, pick] = useState<Cluster | undefined>(undefined);
  const events = useMemo(() => eventsOf(model, graph, which), [model, graph, which]);
  const clusters = useMemo(
    () => (clustering === 'window' ? byWindow(events) : byGroup(events, model.groups)),
    [events, model, clustering],
  );
  const picked = clusters.find((cluster) => cluster === lastPicked);
  const event = events.find((each) => each.id === id);
  // A link in the EIG's inspector may lead to a structural event.
  const inspected = event ?? model.events.find((each) => each.id === id);
  const listed = (picked && !query ? [picked] : clusters)
    .map(({ name, events: members }) => ({
      name,
      events: members.filter((each) => matches(query, [each.id, each.given?.name ?? '', name])),
    }))
    .filter((cluster) => cluster.events.length > 0);
  const edges = events.reduce((sum, { follows }) => sum + follows.length, 0);
  const pickCluster = (cluster?: Cluster): void => {
    pick(cluster);
    location.replace(linkTo('model'));
  };
  return (
    <div class="model">
      <div class="bar">
        <Choice label="Graph" options={GRAPHS} value={which} onChange={setWhich} />
        <Choice label="Clusters" options={CLUSTERINGS} value={clustering} onChange={setClustering} />
        <Search label="Search events" query={query} onChange={setQuery} />
        <output class="muted">
          {counted(events.length, 'event')}, {counted(edges, 'edge')}
        </output>
        <button type="button" onClick={() => download(`${which}.dot`, dotOf(model, graph, which))}>
          Download DOT
        </button>
        <button type="button" onClick={() => download(`${which}.mmd`, mermaidOf(model, graph, which))}>
          Download Mermaid
        </button>
      </div>
      <div class="drawing">
        {!query && <ClusterMap clusters={clusters} picked={picked} event={event} onPick={pickCluster} />}
        <Cards clusters={listed} event={event} />
      </div>
      <aside class="panel" aria-label="Event">
        {inspected ? (
          <Inspector key={id} event={inspected} events={events} model={model} graph={graph} />
        ) : (
          <>
            <h2>Pick an event or a {clustering}</h2>
            <p class="muted">{GRAPH_NOTES[which]}</p>
            <p class="muted">
              The map shows the shortest way to each {clustering}. Pick one to see where its edges lead, or an event to
              see what reaches it and what can follow it.
            </p>
          </>
        )}
        <p class="chips key">
          <span class="chip structural">structural</span>
          <span class="chip follows">can follow the picked event</span>
        </p>
      </aside>
    </div>
  );
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
