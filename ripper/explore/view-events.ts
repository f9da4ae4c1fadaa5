import { uniq } from 'es-toolkit/array';
import { formerIdTest, matcherOf } from '../../src/config/event-names.ts';
import type { GivenValues } from '../../src/config/given-values.ts';
import type { Guidance } from '../../src/config/schema.ts';
import { type AvailableAction, describeAction, nameOfAction, rowInWords, type Step } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import { eventIdWithoutQuery } from '../../src/model/identity.ts';
import { describeWidget, indexOfWidget } from '../../src/model/state.ts';
import { withoutQuery } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';
import { HARMS_ACCOUNT, LOGS_OUT } from '../../src/safety/harm.ts';
import { EXCLUDED } from '../graph/guidance.ts';
import type { WindowRegistry } from './windows.ts';

/** A value that holds as long as its routes are on the pages that they were on. */
interface Cached<T> {
  pages: [route: string | undefined, page: string | undefined][];
  value: T;
}

/** An action as an event, while its route is on this page. */
interface EventNaming {
  page: string | undefined;
  id: string;
  /** Today's id, and then those of format version 1. */
  spellings: string[];
  isExcluded: boolean;
  /** With the user's value, exclusion or permission. */
  available: AvailableAction;
}

/** Names the actions of a view as events, with the user's values and exclusions. */
export class ViewEvents {
  /** Events that dismiss a native dialog. The page cannot list them: only trying shows what opens one. */
  private dismissals = new Set<string>();
  private actionsByView = new WeakMap<View, Cached<Map<string, AvailableAction>>>();
  private namings = new WeakMap<AvailableAction, EventNaming>();
  private readonly dismissingOf = new WeakMap<AvailableAction, AvailableAction>();
  private readonly isNamedFormerly: (former: string, id: string) => boolean;
  private readonly isAllowed: (id: string) => boolean;
  private readonly isExcluded: (id: string) => boolean;

  /** `storedIds` are those of a model that was read from a file. */
  constructor(
    private readonly guidance: Guidance,
    private readonly given: GivenValues,
    private readonly windows: Pick<WindowRegistry, 'pageOf'>,
    private readonly skipped: Pick<ReadonlySet<string>, 'has'>,
    private readonly storedIds: ReadonlySet<string> = new Set(),
  ) {
    this.isNamedFormerly = formerIdTest(guidance);
    this.isExcluded = matcherOf(guidance, 'exclude');
    this.isAllowed = matcherOf(guidance, 'allowEvents');
  }

  /** For a copy of the model. */
  copy(windows: ViewEvents['windows'], skipped: ViewEvents['skipped']): ViewEvents {
    const copy = new ViewEvents(this.guidance, this.given, windows, skipped, this.storedIds);
    copy.dismissals = new Set(this.dismissals);
    copy.namings = this.namings;
    return copy;
  }

  addDismissal(id: string): void {
    this.dismissals.add(id);
    this.actionsByView = new WeakMap();
  }

  idOf(available: AvailableAction): string {
    return this.namingOf(available).id;
  }

  /** For the model, so that a suite of format version 1 finds the event. */
  formerIdsOf(available: AvailableAction): string[] | undefined {
    const { id, spellings } = this.namingOf(available);
    const former = available.formerly ? spellings.slice(1, 1 + available.formerly.length) : [];
    const others = uniq(former.map(eventIdWithoutQuery)).filter((other) => other !== id);
    return others.length > 0 ? others : undefined;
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
    const dismissals = (this.dismissals.size === 0 ? [] : view.actions)
      .map((one) => this.namingOf(getOrCreate(this.dismissingOf, one, () => dismissing(one))))
      .filter(({ id }) => this.dismissals.has(id));
    const namings = [...view.actions.map((one) => this.namingOf(one)), ...dismissals];
    // Enter in a field does what the form's button does.
    const excludedForms = new Set(
      namings.flatMap(({ isExcluded, available: { formRole, action, form } }) =>
        isExcluded && formRole === 'submits' && action.gesture === 'click' ? form : [],
      ),
    );
    const sendsExcluded = ({ formRole, action, form }: AvailableAction): boolean =>
      formRole === 'submits' && action.value === 'Enter' && excludedForms.has(form);
    return new Map(
      namings.map(({ id, available }) => [id, sendsExcluded(available) ? { ...available, skip: EXCLUDED } : available]),
    );
  }

  private namingOf(available: AvailableAction): EventNaming {
    const page = this.windows.pageOf(available.route);
    const known = this.namings.get(available);
    if (known && known.page === page) return known;
    const spellings = spellingsOf(available, page);
    const id = this.chosenAmong(spellings);
    const { includes: gesture } = GESTURES[available.action.gesture];
    const included = gesture ? spellingsOf({ ...available, action: { ...available.action, gesture } }, page) : [];
    const isExcluded = [...spellings, ...included].some(this.isExcluded);
    const isAllowed = [HARMS_ACCOUNT, LOGS_OUT].includes(available.skip ?? '') && this.isAllowed(id);
    const valued = this.withUsersValue(available);
    const guided = isExcluded || isAllowed ? { ...valued, skip: isExcluded ? EXCLUDED : undefined } : valued;
    const naming = { page, id, spellings, isExcluded, available: guided };
    this.namings.set(available, naming);
    return naming;
  }

  /** An event keeps its id of format version 1 while the stored model or the config knows it by that. */
  private chosenAmong([id = '', ...former]: string[]): string {
    if (this.storedIds.has(id)) return id;
    return former.find((one) => one !== id && (this.storedIds.has(one) || this.isNamedFormerly(one, id))) ?? id;
  }

  private withUsersValue(available: AvailableAction): AvailableAction {
    const value =
      available.input && available.action.gesture === 'type' ? this.given.baseOf(available.input.field) : undefined;
    return value ? { ...available, action: { ...available.action, value } } : available;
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

/** A link's query is left out, since it often holds the state of the page's filters. Its name says the rest. */
function spellingsOf(available: AvailableAction, page: string | undefined): string[] {
  const { action, identity, formerly = [], route, leadsTo } = available;
  const onPage = page ? ` on ${page}` : '';
  const ending = identity?.target ? '' : leadsTo ? ` to ${withoutQuery(leadsTo)}` : onPage;
  // In format version 1, a route that is now part of another page may have been a page of its own.
  const formerEndings = leadsTo ? [` to ${leadsTo}`] : uniq([onPage, route ? ` on ${route}` : onPage]);
  const formerNames = [...formerly, {}].map((widgets) => nameOfAction({ ...action, ...widgets }));
  return [nameOfAction(action) + ending, ...formerEndings.flatMap((end) => formerNames.map((name) => name + end))];
}

export function dismissing(available: AvailableAction): AvailableAction {
  return { ...available, action: { ...available.action, dismiss: true } };
}
