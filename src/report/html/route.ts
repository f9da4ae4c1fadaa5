import { useLayoutEffect, useState } from 'preact/hooks';

/** What the address holds after its `#`: `findings=ab12` is the item `ab12` of the view `findings`. */
export interface ReportRoute {
  view: string;
  item: string;
}

export function linkTo(view: string, item?: string): string {
  return `#${item ? new URLSearchParams({ [view]: item }) : view}`;
}

function currentRoute(): ReportRoute {
  const [[view, item] = ['', '']] = new URLSearchParams(location.hash.slice(1));
  return { view, item };
}

export function useRoute(): ReportRoute {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
