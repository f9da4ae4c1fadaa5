import { uniq } from 'es-toolkit/array';
import { getOrCreate, groupBy } from '../../../model/collections.ts';
import type { GuiEvent } from '../../../model/gui.ts';
import type { Cluster } from '../../data/event-graph.ts';
import { nameWithin } from './event-name.tsx';
import type { Sketch, SketchNode } from './layout.ts';

/** More could not be told apart. */
const MOST_EDGES = 16;
/** Where one step leads to more events than this, those that lead nowhere new share a node. */
const MOST_SIBLINGS = 6;
const BUNDLE_LETTERS = '123 events'.length;

/** One event, or several that share a node. */
export interface DrawnEvents {
  events: GuiEvent[];
  /** The name of the cluster, where that is among those drawn. */
  within?: string;
}

type EventNode = SketchNode<DrawnEvents>;
type Edge = [from: GuiEvent | undefined, to: GuiEvent];

/**
 * The events of some clusters, each with the last edge of the shortest way to it, which may come from the start or from
 * another cluster. The other edges among them are drawn only if they are few. `picked` gets a node of its own.
 */
export function sketchOfEvents(
  scope: readonly Cluster[],
  graph: readonly GuiEvent[],
  picked?: GuiEvent,
): Sketch<DrawnEvents> & { isWhole: boolean } {
  const byId = new Map(graph.map((event) => [event.id, event]));
  const members = uniq(scope.flatMap(({ events }) => events));
  const homeOf = (event: GuiEvent): string | undefined => scope.find(({ events }) => events.includes(event))?.name;
  // The EIG lacks the structural events of a way.
  const parentOf = ({ path }: GuiEvent): GuiEvent | undefined => path.map((id) => byId.get(id)).findLast(Boolean);
  const others = members.flatMap((from) => {
    const followers = new Set(from.follows);
    return members.filter((to) => followers.has(to.id) && parentOf(to) !== from).map((to): Edge => [from, to]);
  });
  const isWhole = others.length <= MOST_EDGES;
  const edges = [...members.map((event): Edge => [parentOf(event), event]), ...(isWhole ? others : [])];

  const nodes = new Map<GuiEvent | undefined, EventNode>();
  const distinct = new Set([picked, ...members.map(parentOf), ...(isWhole ? others.flat() : [])]);
  for (const siblings of groupBy(members, parentOf).values()) {
    if (siblings.length <= MOST_SIBLINGS) continue;
    const plain = siblings.filter((event) => !distinct.has(event));
    for (const [within, events] of groupBy(plain, homeOf)) {
      const bundle = { subject: { events, within }, letters: BUNDLE_LETTERS, frame: within };
      if (events.length > 1) for (const event of events) nodes.set(event, bundle);
    }
  }
  const nodeOf = (event: GuiEvent | undefined): EventNode =>
    getOrCreate(nodes, event, (): EventNode => {
      if (!event) return { letters: 'Start'.length };
      const within = homeOf(event);
      return { subject: { events: [event], within }, letters: nameWithin(event, within).length, frame: within };
    });
  const depthOf = (event: GuiEvent | undefined): number => event?.path.length ?? -1;
  const drawn = uniq(edges.flat()).sort((one, other) => depthOf(one) - depthOf(other));
  return {
    // `sort` puts the start last, whatever the comparison says.
    nodes: uniq([...drawn.filter((event) => !event), ...drawn].map(nodeOf)),
    edges: edges
      .filter(([, to]) => nodeOf(to).subject?.events[0] === to)
      .map(([from, to]) => [nodeOf(from), nodeOf(to)]),
    isWhole,
  };
}
