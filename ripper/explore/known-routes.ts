/**
 * What a route is likely to show. A `variant` differs from a route that has been met only in its query, or where
 * routes were seen to differ in the name of a record.
 */
export type Familiarity = 'new' | 'variant' | 'known';

/** What `templateOf` leaves of a number, and of a word that a test has typed. */
const ID = '#';
const TYPED = '…';

export function pathOf(route: string): string {
  return route.split('?')[0] ?? '';
}

function segmentsOf(route: string): string[] {
  return pathOf(route).replace('/#/', '/').split('/').filter(Boolean);
}

/** Where two routes differ that may name two records of one kind. A first segment says what kind it is. */
export function differingSegments(first: string, second: string): number[] | undefined {
  const [a, b] = [segmentsOf(first), segmentsOf(second)];
  const differing = a.flatMap((segment, index) => (segment === b[index] ? [] : index));
  const mayBeName = (index: number): boolean => index > 0 && a[index] !== ID && b[index] !== ID;
  return a.length === b.length && differing.every(mayBeName) ? differing : undefined;
}

/** Whether only one of two routes names a record, as `/orders/17` does and `/orders/new` does not. */
export function isRecordAndForm(first: string, second: string): boolean {
  const [a, b] = [segmentsOf(first), segmentsOf(second)];
  return a.length === b.length && a.some((segment, index) => (segment === ID) !== (b[index] === ID));
}

/** The routes that have been met, from which to tell where a link leads without following it. */
export class KnownRoutes {
  private routes = new Set<string>();
  /** Each path, whole and with each of its segments left open. */
  private paths = new Set<string>();
  /** The starts of paths after which comes the name of a record. */
  private beforeNames = new Set<string>();

  copy(): KnownRoutes {
    const { routes, paths, beforeNames } = this;
    return Object.assign(new KnownRoutes(), structuredClone({ routes, paths, beforeNames }));
  }

  /** `page` is the first route that showed the same kind of page. */
  add(route: string, page: string): void {
    const segments = segmentsOf(route);
    this.routes.add(route);
    this.paths.add(segments.join('/'));
    for (const index of segments.keys()) this.paths.add(segments.with(index, TYPED).join('/'));
    for (const index of differingSegments(route, page) ?? []) this.beforeNames.add(segments.slice(0, index).join('/'));
  }

  familiarityOf(route: string): Familiarity {
    const segments = segmentsOf(route);
    const isMet = this.paths.has(segments.join('/'));
    if (this.routes.has(route) || (isMet && segments.includes(TYPED, 1))) return 'known';
    const isOtherRecord = (index: number): boolean =>
      this.beforeNames.has(segments.slice(0, index).join('/')) && this.paths.has(segments.with(index, TYPED).join('/'));
    return isMet || [...segments.keys()].some(isOtherRecord) ? 'variant' : 'new';
  }
}
