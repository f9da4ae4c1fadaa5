import { chunk } from 'es-toolkit/array';
import { collapse } from '../../ripper/graph/collapse.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import { groupBy } from '../../src/model/collections.ts';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import type { Row } from '../../src/model/suite.ts';

/** Up to so many events, each gets a test of its own; beyond, a load costs more than it is worth. */
export const EVENTS_TESTED_ALONE = 24;

const EVENTS_IN_PACKED_ROW = 6;

/** Each event once, and once more for each repeated row that it has at the start. */
export function eventRows(events: readonly GuiEvent[], modelSize: number): Row[] {
  const isPacked = ({ kind, given }: GuiEvent): boolean =>
    modelSize > EVENTS_TESTED_ALONE && kind !== 'terminal' && !given?.ends;
  const alone = events.filter((event) => !isPacked(event)).flatMap(onEachRow);
  return [...packedRows(events.filter(isPacked)), ...alone.map((id) => [id])];
}

/** Events that one path leads to go together, which saves opening their dialog again and again. */
function packedRows(events: readonly GuiEvent[]): Row[] {
  const byPath = [...groupBy(events, ({ path }) => String(path)).values()].flat();
  return chunk(byPath.flatMap(onEachRow), EVENTS_IN_PACKED_ROW);
}

function onEachRow({ id, rows = 1, path }: GuiEvent): string[] {
  return Array(path.length > 0 ? 1 : rows).fill(id);
}

/** The EIG among the events that are combined. */
export function combinableGraph(model: Model): Map<string, string[]> {
  const combinable = new Set(combinableEvents(model).map(({ id }) => id));
  const nodes = collapse(model).events.filter(({ id }) => combinable.has(id));
  return new Map(nodes.map(({ id, follows }) => [id, follows.filter((next) => combinable.has(next))]));
}

export function smokeRows(model: Model): Row[] {
  return [...combinableGraph(model)].flatMap(([id, follows]) => follows.map((next) => [id, next]));
}
