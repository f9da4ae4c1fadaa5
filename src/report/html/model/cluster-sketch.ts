import { type Cluster, edgeCounts } from '../../data/event-graph.ts';
import type { Sketch, SketchNode } from './layout.ts';

/** More could not be told apart. */
const MOST_EDGES = 12;
/** Room for "123 events" after the name. */
const TALLY_LETTERS = 11;

type ClusterNode = SketchNode<Cluster>;

/** The shortest way to each cluster. Nearly every event can follow every other, so more is drawn only if it is little. */
export function sketchOfClusters(clusters: readonly Cluster[]): Sketch<Cluster> & { isWhole: boolean } {
  const ways = clusters
    .map((cluster) => ({ cluster, path: shortest(cluster.events.map(({ path }) => path)) }))
    .sort((one, other) => one.path.length - other.path.length);
  const start: ClusterNode = { letters: 'Start'.length };
  const homes = new Map<string, ClusterNode>();
  const parents = new Map<ClusterNode, ClusterNode>();
  // A parent is looked for only among those that came before, which rules out a cycle.
  for (const { cluster, path } of ways) {
    const node = { subject: cluster, letters: cluster.name.length + TALLY_LETTERS };
    parents.set(node, path.map((id) => homes.get(id)).findLast(Boolean) ?? start);
    for (const { id } of cluster.events) if (!homes.has(id)) homes.set(id, node);
  }

  const nodes = [...parents.keys()];
  const ordered = ways.map(({ cluster }) => cluster);
  const others = nodes.flatMap((from) => {
    const counts = edgeCounts(from.subject?.events ?? [], ordered);
    return nodes
      .filter((to, index) => counts[index] && to !== from && parents.get(to) !== from)
      .map((to): [ClusterNode, ClusterNode] => [from, to]);
  });
  const isWhole = nodes.length + others.length <= MOST_EDGES;
  const hasOneRoot = nodes.filter((node) => parents.get(node) === start).length === 1;
  const tree = [...parents].map(([node, parent]): [ClusterNode, ClusterNode] => [parent, node]);
  return {
    nodes: hasOneRoot ? nodes : [start, ...nodes],
    edges: [...(hasOneRoot ? tree.slice(1) : tree), ...(isWhole ? others : [])],
    isWhole,
  };
}

function shortest(paths: readonly string[][]): string[] {
  return paths.reduce((best, path) => (path.length < best.length ? path : best));
}
