import { groupBy } from '../../model/collections.ts';
import type { GuiEvent, InteractionGraph, Model } from '../../model/gui.ts';

export type GraphName = 'efg' | 'eig';

/** Events that are drawn together: those of a window, or of a group. */
export interface Cluster {
  name: string;
  events: GuiEvent[];
}

/** The events of either graph. Each one's `follows` holds that graph's edges. */
export function eventsOf(model: Model, graph: InteractionGraph, which: GraphName): GuiEvent[] {
  const follows = new Map((which === 'efg' ? model : graph).events.map((event) => [event.id, event.follows]));
  return model.events
    .filter(({ id }) => follows.has(id))
    .map((event) => ({ ...event, follows: (follows.get(event.id) ?? []).filter((next) => follows.has(next)) }));
}

export function byWindow(events: readonly GuiEvent[]): Cluster[] {
  return [...groupBy(events, ({ window }) => window)].map(([name, members]) => ({ name, events: members }));
}

/** How many edges lead from these events into each of the clusters. */
export function edgeCounts(sources: readonly GuiEvent[], clusters: readonly Cluster[]): number[] {
  const arrivals = groupBy(
    sources.flatMap(({ follows }) => follows),
    (id) => id,
  );
  return clusters.map(({ events }) => events.reduce((sum, { id }) => sum + (arrivals.get(id)?.length ?? 0), 0));
}

/** Names for a graph language, in which an event's own id would need quoting. */
export function nodeNamer(events: readonly GuiEvent[]): (id: string) => string {
  const numbers = new Map(events.map(({ id }, index) => [id, index]));
  return (id) => `e${numbers.get(id)}`;
}
