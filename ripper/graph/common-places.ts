import { countUp } from '../../src/model/collections.ts';
import type { GuiEvent } from '../../src/model/gui.ts';
export type Changer = Pick<GuiEvent, 'id' | 'changes'>;

/** Tells the places that most events change, such as a status bar. They say nothing of what goes together. */
export function commonPlaces(events: readonly Changer[]): (place: string) => boolean {
  const counts = new Map<string, number>();
  for (const { changes } of events) for (const place of changes) countUp(counts, place);
  return (place): boolean => (counts.get(place) ?? 0) > events.length / 2;
}
