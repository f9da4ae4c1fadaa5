import { useLayoutEffect, useState } from 'preact/hooks';

/** A view's search, filters and choices. An empty one is left out of the address. */
export type ViewOptions = Readonly<Record<string, string | undefined>>;

/**
 * What the address holds after its `#`: `findings=ab12&search=save` is the item `ab12` of the view `findings`, with
 * one option. A view keeps its state here alone, so that a reload, a link and the Back button all restore it.
 */
export interface ReportRoute {
  view: string;
  item: string;
  options: ViewOptions;
}

export function linkTo(view: string, item?: string, options: ViewOptions = {}): string {
  const parts = Object.entries({ [view]: item, ...options }).map(([key, value]) =>
    value ? String(new URLSearchParams({ [key]: value })) : key === view ? view : '',
  );
  return `#${parts.filter(Boolean).join('&')}`;
}

/** Goes there with no new entry in the history: the Back button would otherwise have to undo each key. */
export function replaceRoute(link: string): void {
  location.replace(link);
  // The browser's own event comes a task later, when the next key may have been typed into a stale field.
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function routeOf(hash: string): ReportRoute {
  const [[view, item] = ['', ''], ...options] = new URLSearchParams(hash.slice(1));
  return { view, item, options: Object.fromEntries(options) };
}

export function useRoute(): ReportRoute {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return routeOf(hash);
}
