import { uniqBy } from 'es-toolkit/array';

/** Events that lead from the start to where another can be performed. */
export type Path = readonly string[];

/**
 * The paths to each event that has been seen. A test does not show which of its steps uncovered an event, so there are
 * several, the shortest first, and one that fails gives way to the next.
 */
export class Paths {
  private readonly byEvent: Map<string, readonly Path[]>;

  constructor(entries: Iterable<readonly [string, readonly Path[]]> = []) {
    this.byEvent = new Map(entries);
  }

  entries(): [string, readonly Path[]][] {
    return [...this.byEvent];
  }

  to(event: string): Path {
    return this.byEvent.get(event)?.[0] ?? [];
  }

  set(event: string, paths: readonly Path[]): void {
    this.byEvent.set(event, uniqBy(paths, String));
  }

  /** For a path that is known to hold. Longer ones are no longer needed. */
  confirm(event: string, path: Path): void {
    const known = this.byEvent.get(event) ?? [];
    if (known.at(-1) && path.length < (known.at(-1)?.length ?? 0))
      this.set(event, [...known.filter(({ length }) => length < path.length), path]);
  }

  /** Drops the event's first path, and gives whether there is another. The last one stays. */
  refute(event: string): boolean {
    const others = this.byEvent.get(event)?.slice(1) ?? [];
    if (others.length > 0) this.byEvent.set(event, others);
    return others.length > 0;
  }
}
