import type { Group, GuiEvent, Model } from './gui.ts';
import type { Recording, Row, Trace } from './suite.ts';

type KindOfEvent = Pick<GuiEvent, 'id' | 'kind' | 'formerIds'>;

/** The events that only reach others, and so take no position in a tuple. One that the user has put in a group does. */
export function reachingEventsOf({
  events,
  groups,
}: {
  events: readonly KindOfEvent[];
  groups: readonly Group[];
}): Set<string> {
  const grouped = new Set(groups.flatMap((group) => group.events));
  const reaching = events.filter(({ id, kind }) => kind === 'structural' && !grouped.has(id));
  return new Set(reaching.flatMap(({ id, formerIds = [] }) => [id, ...formerIds]));
}

/** A recording of format version 1 does not list them. Without its model, each of its steps takes a position. */
export function reachingEventsIn(recording: Pick<Recording, 'reaching'>, model: Model | undefined): Set<string> {
  return model ? reachingEventsOf(model) : new Set(recording.reaching);
}

/** The sequence that coverage counts: all that a test performed, enabling and repair included, less the reaching events. */
export function interactionsOf({ steps }: Pick<Trace, 'steps'>, reaching: ReadonlySet<string>): Row {
  return steps.map(({ event }) => event).filter((event) => !reaching.has(event));
}
