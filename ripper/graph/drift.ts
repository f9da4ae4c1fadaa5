import type { Drift, Model } from '../../src/model/gui.ts';

/** How the GUI differs between two rips. An event that either rip saw but left untried is in neither list. */
export function driftBetween(earlier: Model, later: Model): Drift {
  const onlyIn = ({ events }: Model, other: Model): string[] => {
    const seen = new Set([...other.events.map(({ id }) => id), ...other.skipped.map(({ event }) => event)]);
    return events.map(({ id }) => id).filter((id) => !seen.has(id));
  };
  return { added: onlyIn(later, earlier), removed: onlyIn(earlier, later) };
}
