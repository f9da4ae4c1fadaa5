import type { AvailableAction, Step } from '../../src/model/action.ts';
import type { View } from '../../src/model/view.ts';
import type { ModelBuilder } from './model-builder.ts';

/** One event is tried on so many kinds of row. */
const MOST_KINDS = 6;

/** For each event, the kinds of row on which it has been performed. */
export type TriedRows = Map<string, readonly string[]>;

export function kindOfRow({ rows, rowKinds }: AvailableAction, { nth = 0 }: Pick<Step, 'nth'>): string | undefined {
  return rowKinds?.[rows.indexOf(nth)];
}

/** A known event that stands in a kind of row on which it has not been tried. There, a menu may have other items. */
export function untriedRow(
  view: View,
  modelBuilder: ModelBuilder,
  tried: TriedRows,
  isWanted: (id: string, available: AvailableAction) => boolean,
): { id: string; rowOffset: number } | undefined {
  for (const [id, available] of modelBuilder.actionsOf(view)) {
    const kinds = tried.get(id) ?? [];
    const rowOffset = available.rowKinds?.findIndex((kind) => !kinds.includes(kind)) ?? -1;
    const isDue =
      rowOffset >= 0 && kinds.length < MOST_KINDS && modelBuilder.events.has(id) && modelBuilder.open(view, id);
    if (isDue && isWanted(id, available)) return { id, rowOffset };
  }
  return undefined;
}
