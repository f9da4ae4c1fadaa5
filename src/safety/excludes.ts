import { distance as editDistance } from 'fastest-levenshtein';
import { EventNames, matcherOf, widgetNames } from '../config/event-names.ts';
import type { Guidance } from '../config/schema.ts';
import { shortEventId } from '../model/identity.ts';
import { foldLetters } from './words/fold.ts';

/** A name that is this little off another, as a share of its length, is taken for a slip. */
const SLIP = 0.3;

function plain(text: string): string {
  return foldLetters(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

function isSlip(name: string, other: string): boolean {
  return editDistance(name, other) <= SLIP * Math.max(name.length, other.length);
}

/**
 * The events that the config excludes. A misspelt name can be refused only once all events are known, so until a
 * name has matched, the events that it may mean are kept from the server.
 */
export class Excludes {
  readonly matches: (id: string) => boolean;
  private readonly unmatched: Map<string, { words: string; matches: (id: string) => boolean }>;

  constructor(guidance: Guidance) {
    const names = new EventNames(guidance.events);
    this.matches = matcherOf(guidance, 'exclude');
    this.unmatched = new Map(
      guidance.exclude.map((name) => {
        const resolved = names.resolve(name);
        return [name, { words: plain(widgetNames(resolved)[0] ?? resolved), matches: names.matcher(name) }];
      }),
    );
  }

  noteEvents(ids: Iterable<string>): void {
    if (this.unmatched.size === 0) return;
    const all = [...ids];
    for (const [name, { matches }] of this.unmatched) if (all.some(matches)) this.unmatched.delete(name);
  }

  /** The name that has matched nothing so far, and is close to the event's. */
  nearMissOf(id: string): string | undefined {
    return this.find(
      id,
      (name, other) => isSlip(name, other) || ` ${other} `.includes(` ${name} `) || ` ${name} `.includes(` ${other} `),
    );
  }

  /** An event whose name only shares words with one may be the way to the excluded event, and must be able to read. */
  isMisspelt(id: string): boolean {
    return this.find(id, isSlip) !== undefined;
  }

  private find(id: string, isNear: (name: string, other: string) => boolean): string | undefined {
    if (this.unmatched.size === 0) return undefined;
    const spellings = [...widgetNames(id), shortEventId(id)].map(plain);
    return [...this.unmatched].find(([, { words }]) => spellings.some((other) => isNear(words, other)))?.[0];
  }

  /** For a run that has all its events before it. */
  close(): void {
    this.unmatched.clear();
  }
}
