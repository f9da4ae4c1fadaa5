import { LOAD } from '../../src/model/action.ts';
import { countUp, getOrCreate } from '../../src/model/collections.ts';
import type { View } from '../../src/model/view.ts';

/** What a load runs counts as run by so many events. */
const LOAD_WEIGHT = 3;

/** A step's context is so many changes, its own among them. */
const CONTEXT = 4;

const NONE: ReadonlySet<number> = new Set();

/** Which events have run which code, by the numbers of its probes. */
export class CodeRuns {
  readonly byEvent = new Map<string, Set<number>>();
  private readonly counts = new Map<number, number>();
  private readonly firstWays = new Map<number, readonly string[]>();

  /** Takes in a test: one view for the load, then one for each of the events. */
  note(events: readonly string[], views: readonly View[], isChange: (event: string) => boolean): void {
    for (const [index, { probes = [] }] of views.entries()) {
      const event = events[index - 1] ?? LOAD;
      const way = index === 0 ? [] : [...events.slice(0, index - 1).filter(isChange), event].slice(-CONTEXT);
      for (const probe of probes) {
        const own = getOrCreate(this.byEvent, event, () => new Set<number>());
        if (own.has(probe)) continue;
        own.add(probe);
        if (countUp(this.counts, probe) === 0) this.firstWays.set(probe, way);
      }
    }
  }

  by(event: string): ReadonlySet<number> {
    return this.byEvent.get(event) ?? NONE;
  }

  hasRun(probe: number): boolean {
    return this.counts.has(probe);
  }

  /** The latest changes of the test that first ran the probe, up to the event that did. */
  firstWayTo(probe: number): readonly string[] {
    return this.firstWays.get(probe) ?? [];
  }

  /** From 1 down: code that many events run says little of any one of them. */
  rarityOf(probe: number): number {
    return rarityOf((this.counts.get(probe) ?? 0) + (this.by(LOAD).has(probe) ? LOAD_WEIGHT : 0));
  }
}

export function rarityOf(events: number): number {
  return Math.min(1, 2 / Math.sqrt(events + 1));
}
