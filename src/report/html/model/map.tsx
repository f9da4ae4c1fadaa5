import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GuiEvent } from '../../../model/gui.ts';
import { counted } from '../../../model/text.ts';
import { type Cluster, edgeCounts } from '../../data/event-graph.ts';
import { sketchOfClusters } from './cluster-sketch.ts';
import type { Clustering } from './clusters.ts';
import { Diagram, placed } from './diagram.tsx';
import { layOut } from './layout.ts';

/** More arrows could not be told apart. The nodes still say how many edges end in them. */
const MOST_ARROWS = 24;

interface Props {
  clusters: readonly Cluster[];
  clustering: Clustering;
  picked?: Cluster;
  /** The picked cluster, or that of the picked event. */
  home?: Cluster;
  event?: GuiEvent;
  onPick: (cluster?: Cluster) => void;
}

/** One node for each cluster. Over them go the edges of the picked event or cluster, summed by where they end. */
export function ClusterMap({ clusters, clustering, picked, home, event, onPick }: Props): VNode {
  const sketch = useMemo(() => sketchOfClusters(clusters), [clusters]);
  const layout = useMemo(() => layOut(sketch), [sketch]);
  // The arrow keys go down each column in turn.
  const nodes = layout.nodes
    .flatMap(({ subject, box }) => (subject ? { cluster: subject, box } : []))
    .sort(({ box: one }, { box: other }) => one.x - other.x || one.y - other.y);
  const origin = nodes.find(({ cluster }) => cluster === home);
  const counts = edgeCounts(
    event ? [event] : (picked?.events ?? []),
    nodes.map(({ cluster }) => cluster),
  );
  const targets = nodes.filter((node, index) => node !== origin && counts[index]).map(({ box }) => box);
  const drawn = sketch.isWhole ? `The edges between ${clustering}s` : `The shortest way to each ${clustering}`;
  return (
    <Diagram
      label="Map"
      caption={`${drawn}. Pick one to see its events, and where its edges lead.`}
      layout={layout}
      origin={origin?.box}
      targets={targets.length <= MOST_ARROWS ? targets : []}
    >
      {nodes.map((node, index) => {
        const { cluster, box } = node;
        const size = counted(cluster.events.length, 'event');
        const arriving = counts[index] ?? 0;
        return (
          <button
            key={index}
            type="button"
            class={`node${node === origin ? ' origin' : arriving > 0 ? ' reached' : ''}`}
            style={placed(box)}
            title={`${cluster.name}: ${size}`}
            aria-pressed={cluster === picked}
            tabIndex={node === (origin ?? nodes[0]) ? 0 : -1}
            onClick={() => onPick(cluster === picked ? undefined : cluster)}
          >
            <span>{cluster.name}</span>{' '}
            <small>{node !== origin && arriving > 0 ? counted(arriving, 'edge') : size}</small>
          </button>
        );
      })}
    </Diagram>
  );
}
