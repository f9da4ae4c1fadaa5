import { EventNames } from '../../src/config/event-names.ts';
import type { Guidance } from '../../src/config/schema.ts';
import { eventOf } from '../../src/model/fields.ts';

type EventMatcher = (id: string) => boolean;

interface Rule {
  matches: EventMatcher;
  needs: EventMatcher[];
  disables: EventMatcher[];
  ends: boolean;
}

/** The config's constraints, for a test that runs before the model has their events. */
export class Constraints {
  private readonly rules: Rule[];

  constructor(guidance: Guidance) {
    const names = new EventNames(guidance.events);
    const matchers = (list: readonly string[] = []): EventMatcher[] => list.map((name) => names.matcher(name));
    this.rules = Object.entries(guidance.constraints).map(([name, { needs, disables, ends = false }]) => ({
      matches: names.matcher(name),
      needs: matchers(needs),
      disables: matchers(disables),
      ends,
    }));
  }

  allows(id: string, done: readonly string[]): boolean {
    return !this.rules.some(
      ({ matches, disables, ends }) => (ends || disables.some((isDisabled) => isDisabled(id))) && done.some(matches),
    );
  }

  /** The row without the events that an earlier one of it rules out. */
  allowedOf(row: readonly string[]): string[] {
    const allowed: string[] = [];
    for (const item of row) if (this.allows(eventOf(item), allowed.map(eventOf))) allowed.push(item);
    return allowed;
  }

  /** The events among the `known` ones that have yet to run before the event. */
  needsOf(id: string, done: readonly string[], known: Iterable<string>): string[] {
    const unmet = this.rules
      .flatMap(({ matches, needs }) => (matches(id) ? needs : []))
      .filter((need) => !done.some(need));
    return unmet.flatMap((need) => [...known].find(need) ?? []);
  }
}
