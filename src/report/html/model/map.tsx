import type { VNode } from 'preact';
import type { GuiEvent } from '../../../model/gui.ts';
import { type Cluster, edgeCounts } from '../../data/event-graph.ts';
import { counted } from '../../words.ts';
import { rove } from '../parts/roving.ts';
import { type PlacedCluster, treeOf } from './clusters.ts';

const NODE = { width: 248, height: 28 };
const PITCH = { x: 312, y: 36 };
const MARGIN = 14;
const BEND = 44;
/** More arrows could not be told apart. The nodes still say how many edges end in them. */
const MOST_ARROWS = 24;

interface Props {
  clusters: readonly Cluster[];
  picked?: Cluster;
  event?: GuiEvent;
  onPick: (cluster?: Cluster) => void;
}

/** The tree of the clusters. Over it go the edges of the picked event or cluster, summed by where they end. */
export function ClusterMap({ clusters, picked, event, onPick }: Props): VNode {
  const tree = treeOf(clusters);
  const holdsEvent = ({ cluster }: PlacedCluster): boolean => event !== undefined && cluster.events.includes(event);
  const origin = tree.find((node) => node.cluster === picked && (!event || holdsEvent(node))) ?? tree.find(holdsEvent);
  const counts = edgeCounts(
    event ? [event] : (picked?.events ?? []),
    tree.map(({ cluster }) => cluster),
  );
  const targets = tree.filter((node, index) => node !== origin && counts[index]);
  const width = Math.max(0, ...tree.map(leftOf)) + NODE.width + BEND;
  const height = Math.max(0, ...tree.map(middleOf)) + NODE.height / 2 + MARGIN;
  return (
    <fieldset class={origin ? 'panel map focused' : 'panel map'} aria-label="Map" onKeyDown={rove}>
      <svg width={width} height={height} aria-hidden="true">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {tree.map((node) => node.parent && <path class="way" d={branch(node.parent, node)} />)}
        {origin &&
          targets.length <= MOST_ARROWS &&
          targets.map((node) => <path class="edge" d={curve(origin, node)} />)}
      </svg>
      {tree.map((node, index) => {
        const { cluster } = node;
        const size = counted(cluster.events.length, 'event');
        const arriving = counts[index] ?? 0;
        const tally = origin && arriving > 0 ? counted(arriving, 'edge') : size;
        return (
          <button
            key={index}
            type="button"
            class={node === origin ? 'origin' : arriving > 0 ? 'reached' : undefined}
            style={{
              left: `${leftOf(node)}px`,
              top: `${middleOf(node) - NODE.height / 2}px`,
              width: `${NODE.width}px`,
              height: `${NODE.height}px`,
            }}
            title={`${cluster.name}: ${size}`}
            aria-pressed={cluster === picked}
            tabIndex={(picked ? cluster === picked : index === 0) ? 0 : -1}
            onClick={() => onPick(cluster === picked ? undefined : cluster)}
          >
            <span>{cluster.name}</span> <small>{tally}</small>
          </button>
        );
      })}
    </fieldset>
  );
}

function leftOf({ column }: PlacedCluster): number {
  return MARGIN + column * PITCH.x;
}

function middleOf({ row }: PlacedCluster): number {
  return MARGIN + row * PITCH.y + NODE.height / 2;
}

function branch(parent: PlacedCluster, child: PlacedCluster): string {
  const start = leftOf(parent) + NODE.width;
  return `M${start} ${middleOf(parent)}H${(start + leftOf(child)) / 2}V${middleOf(child)}H${leftOf(child)}`;
}

/** Leaves and arrives on the sides that face each other, or on the right within one column. */
function curve(from: PlacedCluster, to: PlacedCluster): string {
  const port = (node: PlacedCluster, isRight: boolean): [at: string, handle: string] => {
    const x = leftOf(node) + (isRight ? NODE.width : 0);
    return [`${x} ${middleOf(node)}`, `${x + (isRight ? BEND : -BEND)} ${middleOf(node)}`];
  };
  const [start, out] = port(from, to.column >= from.column);
  const [end, into] = port(to, to.column <= from.column);
  return `M${start}C${out} ${into} ${end}`;
}
