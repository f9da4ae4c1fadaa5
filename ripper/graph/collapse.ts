import { Graph } from '@dagrejs/graphlib';
import type { InteractionEvent, InteractionGraph, Model } from '../../src/model/gui.ts';

export type Route = Pick<InteractionEvent, 'reaching' | 'needs'>;

/** Splits the way to an event: its structural end reaches the event, and the rest enables it. */
export function routeAlong(path: readonly string[], isStructural: (id: string) => boolean): Route {
  const enabling = path.findLastIndex((id) => !isStructural(id)) + 1;
  return { reaching: path.slice(enabling), needs: path.filter((id) => !isStructural(id)) };
}

/** Rewrites the EFG into the EIG: whatever led to a structural event now leads to what followed it. */
export function collapse(model: Model): InteractionGraph {
  const graph = new Graph();
  for (const { id } of model.events) graph.setNode(id);
  for (const { id, follows } of model.events) for (const next of follows) graph.setEdge(id, next);

  const structural = new Set(model.events.filter(({ kind }) => kind === 'structural').map(({ id }) => id));
  const kept = model.events.filter(({ id }) => !structural.has(id));
  const events = kept.map(({ id, path, given }): InteractionEvent => {
    const reached = new Set(graph.successors(id) ?? []);
    // A set's iteration takes in what is added on the way, which follows chains of menus to their ends.
    for (const next of reached)
      if (structural.has(next)) for (const further of graph.successors(next) ?? []) reached.add(further);
    const follows = kept.map((event) => event.id).filter((other) => reached.has(other));
    const { reaching, needs } = routeAlong(path, (step) => structural.has(step));
    return { id, reaching, needs: given?.needs ?? needs, follows };
  });
  return { events };
}
