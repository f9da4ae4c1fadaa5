import type { AvailableAction } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import type { GuiWindow } from '../../src/model/gui.ts';
import type { State } from '../../src/model/state.ts';
import { type Familiarity, KnownRoutes } from './known-routes.ts';
import { isSameKind, type PageLook, pageLookOf } from './page-kinds.ts';

/** Sorts routes into pages. Pages of one kind are one window, or a calendar would never end. */
export class WindowRegistry {
  /** By the page's name, which is the first route that showed it. */
  private pages = new Map<string, PageLook | undefined>();
  private pageOfRoute = new Map<string, string>();
  private others = new Map<string, GuiWindow>();
  private routes = new KnownRoutes();
  start: string | undefined;

  constructor(known: readonly GuiWindow[]) {
    for (const window of known) {
      if (window.kind !== 'page') this.others.set(window.name, window);
      else for (const route of window.routes ?? [window.name]) this.add(route, window.name);
    }
  }

  adopt(other: WindowRegistry): void {
    this.pages = new Map(other.pages);
    this.pageOfRoute = new Map(other.pageOfRoute);
    this.others = new Map(other.others);
    this.routes = other.routes.copy();
    this.start = other.start;
  }

  list(): GuiWindow[] {
    const routes = groupBy(this.pageOfRoute.keys(), (route) => this.pageOfRoute.get(route));
    return [
      ...[...this.pages.keys()].map((name): GuiWindow => ({ name, kind: 'page', routes: routes.get(name) ?? [] })),
      ...this.others.values(),
    ];
  }

  /** The page that a route shows, unless it is the start page. */
  pageOf(route: string | undefined): string | undefined {
    const name = route && this.nameOf(route);
    return name === this.start ? undefined : name;
  }

  nameOf(route: string): string {
    return this.pageOfRoute.get(route) ?? route;
  }

  familiarityOf(route: string): Familiarity {
    return this.routes.familiarityOf(route);
  }

  /** The name of the window that holds an available action. */
  holderOf({ container, route }: AvailableAction): string {
    return container?.name ?? this.pageOf(route) ?? this.start ?? '/';
  }

  enter(available: AvailableAction): string {
    const { container } = available;
    if (container) this.others.set(container.name, container);
    return this.holderOf(available);
  }

  /** Takes note of the page that is shown. */
  meet(route: string, state: State, actions: readonly AvailableAction[]): void {
    const known = this.pageOfRoute.get(route);
    if (known !== undefined && this.pages.get(known)) return;
    const look = pageLookOf(route, state, actions);
    const frame = this.pages.get(this.start ?? '');
    const name = known ?? [...this.pages].find(([, other]) => other && isSameKind(look, other, frame))?.[0] ?? route;
    this.add(route, name);
    this.pages.set(name, this.pages.get(name) ?? look);
  }

  private add(route: string, name: string): void {
    this.start ??= name;
    if (!this.pages.has(name)) this.pages.set(name, undefined);
    this.pageOfRoute.set(route, name);
    this.routes.add(route, name);
  }
}
