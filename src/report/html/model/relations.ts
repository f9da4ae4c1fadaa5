import { difference, intersection } from 'es-toolkit/array';
import type { GuiEvent } from '../../../model/gui.ts';

/** The model adds up all occasions, so an event such as "Show more" both enables and disables another: it toggles it. */
export interface Effects {
  enables: string[];
  disables: string[];
  toggles: string[];
}

/** What the event does to others. */
export function effectsOf({ enables, disables }: Pick<GuiEvent, 'enables' | 'disables'>): Effects {
  return {
    enables: difference(enables, disables),
    disables: difference(disables, enables),
    toggles: intersection(enables, disables),
  };
}

/** The events that enable, disable and toggle this one. */
export function causesOf(id: string, events: readonly GuiEvent[]): Effects {
  const those = (relation: 'enables' | 'disables'): string[] =>
    events.filter((event) => event[relation].includes(id)).map((event) => event.id);
  return effectsOf({ enables: those('enables'), disables: those('disables') });
}
