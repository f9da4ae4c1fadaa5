import type { AvailableAction } from '../../src/model/action.ts';
import type { GuiWindow } from '../../src/model/gui.ts';
import { hasRole, isInside } from '../../src/model/identity.ts';
import type { State } from '../../src/model/state.ts';

interface PageTemplate {
  name: string;
  routes: string[];
  heading?: string;
  controls: Set<string>;
  /** What it showed when it was first met, its navigation aside. */
  content: string[];
}

/** A route that still shows this much of a page is that page: apps put an open panel in the address too. */
const SAME_PAGE = { widgets: 5, share: 0.9 };
const navigates = (id: string): boolean => hasRole(id, 'link', 'page') || isInside(id, 'navigation', 'menu');

/** Sorts routes into pages. Pages of one template are one window, or a calendar would never end. */
export class WindowRegistry {
  private readonly pages: PageTemplate[];
  private readonly pageOfRoute = new Map<string, PageTemplate>();
  private readonly others = new Map<string, GuiWindow>();

  constructor(known: readonly GuiWindow[]) {
    this.pages = known
      .filter(({ kind }) => kind === 'page')
      .map(({ name, routes = [] }) => ({ name, routes: [...routes], controls: new Set(), content: [] }));
    for (const page of this.pages) for (const route of page.routes) this.pageOfRoute.set(route, page);
    for (const window of known) if (window.kind !== 'page') this.others.set(window.name, window);
  }

  list(): GuiWindow[] {
    return [
      ...this.pages.map(({ name, routes }): GuiWindow => ({ name, kind: 'page', routes })),
      ...this.others.values(),
    ];
  }

  /** The page that a route shows, unless it is the start page. */
  pageOf(route: string | undefined): string | undefined {
    const name = route && (this.pageOfRoute.get(route)?.name ?? route);
    return name === this.pages[0]?.name ? undefined : name;
  }

  /** The window that holds an available action. */
  enter({ container, route }: AvailableAction): string {
    if (container) this.others.set(container.name, container);
    return container?.name ?? this.pageOf(route) ?? this.pages[0]?.name ?? '/';
  }

  /** Takes note of the page that is shown. */
  meet(route: string, state: State, actions: readonly AvailableAction[]): void {
    const controls = actions
      .filter((available) => available.route && !available.speculative)
      .map(({ action }) => action.widget ?? '');
    const heading = state.find(({ role }) => role === 'heading')?.id;
    const shown = new Set(state.filter(({ id, plain }) => !plain && !navigates(id)).map(({ id }) => id));
    const sharesTemplate = (known: PageTemplate): boolean =>
      controls.every((control) => known.controls.has(control)) &&
      (areSiblings(route, known.name) || (heading !== undefined && heading === known.heading));
    const isStillShown = ({ content }: PageTemplate): boolean =>
      content.length >= SAME_PAGE.widgets &&
      content.filter((id) => shown.has(id)).length >= SAME_PAGE.share * content.length;
    const met = this.pageOfRoute.get(route) ?? this.pages.find(sharesTemplate) ?? this.pages.find(isStillShown);
    const page = met ?? { name: route, routes: [], heading, controls: new Set<string>(), content: [...shown] };
    if (!this.pages.includes(page)) this.pages.push(page);
    if (!this.pageOfRoute.has(route)) page.routes.push(route);
    this.pageOfRoute.set(route, page);
    for (const control of controls) page.controls.add(control);
  }
}

/** Routes that differ only in their query, or in the last part of a longer path. */
function areSiblings(first: string, second: string): boolean {
  const [a = '', b = ''] = [first, second].map((route) => route.split('?')[0]);
  const folder = (path: string): string => path.slice(0, path.lastIndexOf('/'));
  return a === b || (folder(a) === folder(b) && /\w/.test(folder(a)));
}
