import { partition, uniq } from 'es-toolkit/array';
import type { AvailableAction } from '../../src/model/action.ts';
import { getOrCreate, groupBy } from '../../src/model/collections.ts';
import type { GuiForm, GuiLink, Model } from '../../src/model/gui.ts';
import { identityOf, isInside } from '../../src/model/identity.ts';
import { isPageAddress } from '../../src/model/template.ts';
import { LEAVES_SCOPE, LOGS_OUT } from '../../src/safety/harm.ts';
import { differingSegments, pathOf } from './known-routes.ts';
import type { WindowRegistry } from './windows.ts';

type ActionEntry = [id: string, available: AvailableAction];

interface SeenLink extends GuiLink {
  /** Shared by the links of one list. Those of a navigation bar have none, since each leads to a page of its own. */
  list?: string;
}

interface SeenForm extends GuiForm {
  /** It is a field with no button, which is a form only if Enter does something in it. */
  speculative?: boolean;
}

/** The links and forms that were seen, whether or not their events were ever tried. */
export class SiteMap {
  /** By the route that they lead to. */
  private readonly links: Map<string, SeenLink>;
  /** By each event that sends them. */
  private readonly forms = new Map<string, SeenForm>();

  constructor({ links = [], forms = [] }: Pick<Model, 'links' | 'forms'>) {
    this.links = new Map(links.map((link) => [link.to, { ...link }]));
    for (const form of forms) this.addForm({ ...form });
  }

  /** Takes note of the actions of a view of this page. */
  meet(page: string, actions: ReadonlyMap<string, AvailableAction>): void {
    for (const [id, available] of actions) this.noteLink(id, available);
    const senders = [...actions].filter(([, { formRole }]) => formRole === 'submits');
    for (const ofForm of groupBy(senders, ([, { form }]) => form).values()) this.noteForm(page, ofForm);
  }

  /** One link for each kind of page. `skipped` has the reasons of the events that were left out, by their ids. */
  list(
    windows: WindowRegistry,
    events: ReadonlyMap<string, unknown>,
    skipped: ReadonlyMap<string, string>,
  ): Pick<Model, 'links' | 'forms'> {
    const isKnown = (id: string): boolean => events.has(id) || skipped.has(id);
    const leavesApp = (id: string): boolean => [LEAVES_SCOPE, LOGS_OUT].includes(skipped.get(id) ?? '');
    const inApp = [...this.links.values()].filter((link) => !link.events.some(leavesApp));
    const links = kindsOf(inApp, windows).map((link) => ({ ...link, events: link.events.filter(isKnown) }));
    const forms = uniq([...this.forms.values()])
      .filter((form) => !form.speculative || form.events.some(isKnown))
      .map(({ name, page, events }) => ({ name, page, events }));
    return { ...(links.length > 0 && { links }), ...(forms.length > 0 && { forms }) };
  }

  private noteLink(id: string, available: AvailableAction): void {
    const { leadsTo: to, speculative, action, family, skip } = available;
    if (!to || !isPageAddress(to) || speculative || skip === LEAVES_SCOPE || skip === LOGS_OUT) return;
    const link = getOrCreate(this.links, to, (): SeenLink => ({ name: '', to, events: [] }));
    if (!isInside(available, 'navigation', 'menu', 'menubar', 'tablist')) link.list ??= family;
    link.name ||= identityOf(action.widget).name ?? '';
    if (!link.events.includes(id)) link.events = [...link.events, id];
  }

  private noteForm(page: string, senders: readonly ActionEntry[]): void {
    const clicks = senders.filter(([, { action }]) => action.gesture === 'click');
    const mainClicks = clicks.filter(([, { emphasis }]) => emphasis === 'high');
    // Beside its main button, a form has others that only show a password or add a line.
    const sending = [
      ...(mainClicks.length > 0 ? mainClicks : clicks),
      ...senders.filter((one) => !clicks.includes(one)),
    ];
    const [, first] = sending[0] ?? [];
    if (!first) return;
    const { name, mark, role, containers } = identityOf(first.action.widget);
    const title = containers.find((one) => one.name && ['dialog', 'form', 'search'].includes(one.role))?.name;
    this.addForm({
      name: title ?? name ?? mark ?? role,
      page,
      events: sending.map(([id]) => id),
      speculative: sending.every(([, { speculative, emphasis }]) => speculative && emphasis !== 'high'),
    });
  }

  /** Forms that share an event are one, as a search box that all pages have. */
  private addForm(seen: SeenForm): void {
    const form = seen.events.map((id) => this.forms.get(id)).find(Boolean) ?? seen;
    form.events = uniq([...form.events, ...seen.events]);
    form.speculative &&= seen.speculative;
    for (const id of seen.events) if (!this.forms.has(id)) this.forms.set(id, form);
  }
}

/** A link to another record or query of a page that is known leads to no page of its own. */
function kindsOf(links: readonly SeenLink[], windows: WindowRegistry): GuiLink[] {
  const pages = new Set(windows.list().map(({ name }) => name));
  const [met, unmet] = partition(links, ({ to }) => pages.has(windows.nameOf(to)));
  const kinds = new Map<string, GuiLink>();
  const add = (to: string, { name, events }: GuiLink): void => {
    const kind = kinds.get(to);
    kinds.set(to, { name: kind?.name || name, to, events: uniq([...(kind?.events ?? []), ...events]) });
  };
  for (const link of met) add(windows.nameOf(link.to), link);
  const firsts: SeenLink[] = [];
  for (const link of unmet.filter(({ to }) => windows.familiarityOf(to) === 'new')) {
    // Like links that led to several kinds of page are a menu, and no list of records.
    const { size: kindsLedTo } = new Set(met.filter((one) => areAlike(link, one)).map(({ to }) => windows.nameOf(to)));
    if (kindsLedTo === 1) continue;
    const first = firsts.find((one) => pathOf(one.to) === pathOf(link.to) || (kindsLedTo === 0 && areAlike(link, one)));
    if (!first) firsts.push(link);
    add((first ?? link).to, link);
  }
  return [...kinds.values()];
}

/** Whether two links may lead to two records of one kind. */
function areAlike(link: SeenLink, other: SeenLink): boolean {
  const isRelated = link.name === other.name || (link.list !== undefined && link.list === other.list);
  return isRelated && differingSegments(link.to, other.to) !== undefined;
}
