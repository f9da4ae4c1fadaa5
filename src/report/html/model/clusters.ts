import type { Group, GuiEvent } from '../../../model/gui.ts';
import type { Cluster } from '../../data/event-graph.ts';

export function byGroup(events: readonly GuiEvent[], groups: readonly Group[]): Cluster[] {
  const grouped = new Set(groups.flatMap((group) => group.events));
  return [
    ...groups.map(({ name, events: ids }) => ({ name, events: events.filter(({ id }) => ids.includes(id)) })),
    { name: 'In no group', events: events.filter(({ id }) => !grouped.has(id)) },
  ].filter((cluster) => cluster.events.length > 0);
}

export interface PlacedCluster {
  cluster: Cluster;
  /** Where the shortest way to it comes from. None, where it comes straight from the start. */
  parent?: PlacedCluster;
  column: number;
  row: number;
}

/** Nearly every event can follow every other, so only the tree of shortest ways is fit to be drawn whole. */
export function treeOf(clusters: readonly Cluster[]): PlacedCluster[] {
  const ways = clusters
    .map((cluster) => ({ cluster, path: shortest(cluster.events.map(({ path }) => path)) }))
    .sort((one, other) => one.path.length - other.path.length);
  const homes = new Map<string, Cluster>();
  const parents = new Map<Cluster, Cluster | undefined>();
  // A parent is looked for only among those that came before, which rules out a cycle.
  for (const { cluster, path } of ways) {
    parents.set(
      cluster,
      path.map((id) => homes.get(id)).findLast((home) => home !== undefined),
    );
    for (const { id } of cluster.events) if (!homes.has(id)) homes.set(id, cluster);
  }

  const placed: PlacedCluster[] = [];
  let row = 0;
  const placeChildren = (parent?: PlacedCluster): void => {
    const children = clusters.filter((cluster) => parents.get(cluster) === parent?.cluster);
    for (const cluster of children) {
      const node = { cluster, parent, column: parent ? parent.column + 1 : 0, row };
      placed.push(node);
      placeChildren(node);
    }
    if (children.length === 0) row++;
  };
  placeChildren();
  return placed;
}

function shortest(paths: readonly string[][]): string[] {
  return paths.reduce((best, path) => (path.length < best.length ? path : best));
}
