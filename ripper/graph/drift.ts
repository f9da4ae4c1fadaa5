import type { Drift, GuiEvent, Model } from '../../src/model/gui.ts';
import { eventIdWithoutQuery } from '../../src/model/identity.ts';

/** How the GUI differs between two rips. An event that either rip saw but left untried is in neither list. */
export function driftBetween(earlier: Model, later: Model): Drift {
  const onlyIn = ({ events }: Model, other: Model): string[] => {
    const seen = new Set([...other.events.flatMap(spellingsOf), ...other.skipped.map(({ event }) => event)]);
    return events.filter((event) => !spellingsOf(event).some((id) => seen.has(id))).map(({ id }) => id);
  };
  return { added: onlyIn(later, earlier), removed: onlyIn(earlier, later) };
}

/** An event that a model of format version 1 spells otherwise has neither come nor gone. */
function spellingsOf({ id, formerIds = [] }: GuiEvent): string[] {
  return [id, eventIdWithoutQuery(id), ...formerIds];
}
