import type { Step } from '../model/action.ts';
import { getOrCreate } from '../model/collections.ts';
import type { Observation } from '../model/state.ts';
import type { View } from '../model/view.ts';

/** First observations are kept for sequences of up to so many events. Those of the earliest tests have seen the fewest writes. */
const REMEMBERED = { events: 5, sequences: 1000 };

/** The key in `background` for an event after which the page changes by means that the agent cannot see. */
export function lateChangesAfter(event: string): string {
  return `late changes after ${event || 'the load'}`;
}

/** What a runner has found out about the golden build while it ran tests. */
export class Learned {
  /** Events that were found to end the login, although their words had not said so. */
  readonly logouts = new Set<string>();
  private readonly firstSeen = new Map<string, Observation>();

  /** `background` has the polls and streams that no step waits for, and the events whose steps wait longer. */
  constructor(readonly background = new Set<string>()) {}

  /** What the golden build showed when it first took these events. */
  firstSeenAfter(events: readonly string[]): Observation | undefined {
    return this.firstSeen.get(events.join('\n'));
  }

  /** While the server `isUntouched`, the latest start page counts, since the first may have come from a cold one. */
  noteViews({ steps, views }: { steps: readonly Step[]; views: readonly View[] }, isUntouched = false): void {
    const { firstSeen } = this;
    if (isUntouched && views[0]) firstSeen.set('', views[0].observation);
    if (firstSeen.size >= REMEMBERED.sequences) return;
    const events = steps.map(({ event }) => event);
    for (const [taken, { observation }] of views.slice(0, REMEMBERED.events + 1).entries())
      getOrCreate(firstSeen, events.slice(0, taken).join('\n'), () => observation);
  }
}
