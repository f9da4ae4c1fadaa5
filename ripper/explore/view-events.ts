import { matcherOf } from '../../src/config/event-names.ts';
import type { GivenValues } from '../../src/config/given-values.ts';
import type { Guidance } from '../../src/config/schema.ts';
import { type AvailableAction, describeAction, nameOfAction, rowInWords, type Step } from '../../src/model/action.ts';
import { describeWidget, indexOfWidget } from '../../src/model/state.ts';
import type { View } from '../../src/model/view.ts';
import { HARMS_ACCOUNT, LOGS_OUT } from '../../src/safety/harm.ts';
import { EXCLUDED } from '../graph/guidance.ts';
import type { WindowRegistry } from './windows.ts';

/** A value that holds as long as its routes are on the pages that they were on. */
interface Cached<T> {
  pages: [route: string | undefined, page: string | undefined][];
  value: T;
}

/** Names the actions of a view as events, with the user's values and exclusions. */
export class ViewEvents {
  /** Events that dismiss a native dialog. The page cannot list them: only trying shows what opens one. */
  private readonly dismissals = new Set<string>();
  private actionsByView = new WeakMap<View, Cached<Map<string, AvailableAction>>>();
  private readonly isAllowed: (id: string) => boolean;
  private readonly isExcluded: (id: string) => boolean;

  constructor(
    guidance: Guidance,
    private readonly given: GivenValues,
    private readonly windows: Pick<WindowRegistry, 'pageOf'>,
    private readonly skipped: Pick<ReadonlySet<string>, 'has'>,
  ) {
    this.isExcluded = matcherOf(guidance, 'exclude');
    this.isAllowed = matcherOf(guidance, 'allowEvents');
  }

  addDismissal(id: string): void {
    this.dismissals.add(id);
    this.actionsByView = new WeakMap();
  }

  idOf({ action, route, leadsTo }: AvailableAction): string {
    const page = this.windows.pageOf(route);
    return nameOfAction(action) + (leadsTo ? ` to ${leadsTo}` : page ? ` on ${page}` : '');
  }

  /** Everything that a view shows, in reach or not, by event. */
  actionsOf(view: View): ReadonlyMap<string, AvailableAction> {
    const cached = this.actionsByView.get(view);
    if (cached?.pages.every(([route, page]) => this.windows.pageOf(route) === page)) return cached.value;
    const routes = [...new Set(view.actions.map(({ route }) => route))];
    const value = this.name(view);
    this.actionsByView.set(view, { pages: routes.map((route) => [route, this.windows.pageOf(route)]), value });
    return value;
  }

  private name(view: View): Map<string, AvailableAction> {
    const variants = this.dismissals.size === 0 ? [] : view.actions.map(dismissing);
    const actions = [...view.actions, ...variants.filter((available) => this.dismissals.has(this.idOf(available)))];
    const named = actions.map((available): [string, AvailableAction] => [this.idOf(available), available]);
    // Enter in a field does what the form's button does.
    const excludedForms = new Set(
      named.flatMap(([id, { formRole, action, form }]) =>
        formRole === 'submits' && action.gesture === 'click' && this.isExcluded(id) ? form : [],
      ),
    );
    return new Map(
      named.map(([id, available]) => [id, this.withUsersExclusions(id, this.withUsersValue(available), excludedForms)]),
    );
  }

  private withUsersValue(available: AvailableAction): AvailableAction {
    const value =
      available.input && available.action.gesture === 'type' ? this.given.baseOf(available.input.field) : undefined;
    return value ? { ...available, action: { ...available.action, value } } : available;
  }

  private withUsersExclusions(
    id: string,
    available: AvailableAction,
    excludedForms: ReadonlySet<string | undefined>,
  ): AvailableAction {
    const sendsExcluded =
      available.formRole === 'submits' && available.action.value === 'Enter' && excludedForms.has(available.form);
    if (this.isExcluded(id) || sendsExcluded) return { ...available, skip: EXCLUDED };
    return [HARMS_ACCOUNT, LOGS_OUT].includes(available.skip ?? '') && this.isAllowed(id)
      ? { ...available, skip: undefined }
      : available;
  }

  /** The event's action, if it can be performed now. */
  open(view: View, id: string): AvailableAction | undefined {
    const available = this.actionsOf(view).get(id);
    return available?.access === 'open' && !available.skip && !this.skipped.has(id) ? available : undefined;
  }

  openIds(view: View): string[] {
    return [...this.actionsOf(view).keys()].filter((id) => this.open(view, id));
  }

  /** What can be performed in one view and could not in an earlier one. */
  newlyOpen(before: View, after: View): AvailableAction[] {
    return this.openIds(after).flatMap((id) => (this.open(before, id) ? [] : (this.open(after, id) ?? [])));
  }

  /** `rowOffset` picks among repeated rows. */
  stepFor(view: View, available: AvailableAction, rowOffset = 0): Step {
    const { action } = available;
    const nth = available.rows[rowOffset % available.rows.length] || undefined;
    const inWords = (id: string | undefined, row?: number): string | undefined => {
      const widget = view.observation.state[id === undefined ? -1 : indexOfWidget(view.observation.state, id, row)];
      return widget && describeWidget(widget) + rowInWords(row);
    };
    const label = describeAction({ ...action, widget: inWords(action.widget, nth), onto: inWords(action.onto) });
    return { event: this.idOf(available), ...action, ...(nth ? { nth } : {}), label };
  }
}

export function dismissing(available: AvailableAction): AvailableAction {
  return { ...available, action: { ...available.action, dismiss: true } };
}
