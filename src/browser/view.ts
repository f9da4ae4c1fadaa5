import type { Offer } from '../model/action.ts';
import { mapTexts } from '../model/collections.ts';
import type { Config } from '../model/config.ts';
import { effectWidget, type Observation, type Widget } from '../model/state.ts';
import { relativeUrl, routeOf, withoutOrigin } from '../model/template.ts';
import { matchesAny } from '../safety/writes.ts';
import type { Site } from './build.ts';
import type { Placement } from './frames.ts';
import type { Journal } from './journal.ts';
import type { Content } from './page-window.ts';
import { isInScope } from './policy.ts';
import type { Refused } from './refusals.ts';

const IN_POPUP = ' in a popup';

/** What a tab shows after a load or a step. */
export interface View extends Refused {
  observation: Observation;
  offers: Offer[];
  /** The keys that the step wrote in the browser's storage. */
  stored: string[];
  /** Whether the server answered 401, or the step ended on the site that signs users on. */
  denied?: boolean;
  passwordFields?: number;
  asksWho?: boolean;
  /** Whether it is another page than the start address names. */
  isElsewhere?: boolean;
  /** The frames that are shown and out of scope. */
  foreignFrames?: { origin: string; isMain: boolean }[];
}

/** Joins the windows, the tab's own first. Only the newest takes input: a popup is treated as modal. */
export function viewOf(
  contents: Content[],
  journal: Journal,
  site: Site,
  config: Config,
  hide: <T>(data: T) => T,
  canGoBack: boolean,
): View {
  const [own, ...popups] = withFramesJoined(contents);
  const messages = contents.flatMap(({ briefMessages }) =>
    briefMessages.map(
      ({ text, isPlaceholder }): Widget => ({
        ...effectWidget('brief message', text),
        ...(isPlaceholder && { plain: true }),
      }),
    ),
  );
  // The order in which requests set out is the app's own business.
  const effects = journal.effects.toSorted((a, b) =>
    `${a.role} ${a.name}` < `${b.role} ${b.name}` ? -1 : Number(a.name !== b.name),
  );
  const state = [
    ...(own?.widgets ?? []),
    ...popups.flatMap(({ widgets }) => widgets.map((widget) => widgetIn(widget, IN_POPUP, 'popup'))),
    ...[...messages, ...effects].map((effect) => mapTexts(hide(effect), (text) => withoutOrigin(text, site.origin))),
  ];
  const top = popups.at(-1);
  const offers = top
    ? [...top.offers.map(offerInPopup), browserOffer('close')]
    : [...(own?.offers ?? []), RELOAD, ...(canGoBack ? [BACK] : []), ...config.entries.map(visitOffer)];
  return {
    observation: {
      state,
      crashes: hide(journal.crashes),
      draws: contents.reduce((sum, { draws }) => sum + draws, 0),
    },
    offers,
    stored: contents.flatMap(({ stored }) => stored),
    denied: journal.denied,
    passwordFields: own?.passwordFields,
    asksWho: own?.asksWho,
    isElsewhere: pageOf(state[0]?.url ?? '') !== pageOf(relativeUrl(site.url, site.home)),
    foreignFrames: contents
      .flatMap(({ foreignFrames }) => foreignFrames)
      .flatMap(({ src, isShown, isMain }) => {
        const url = URL.parse(src);
        if (!url?.protocol.startsWith('http') || !isShown || isInScope(url, site, config)) return [];
        return { origin: url.origin, isMain: isMain && !matchesAny(config.scope.excludeUrls, 'GET', url) };
      }),
  };
}

/** A frame's content follows that of its page, and becomes part of it. */
function withFramesJoined(contents: Content[]): Content[] {
  const pages: Content[] = [];
  for (const content of contents) {
    const { placement } = content;
    const page = placement && pages.pop();
    pages.push(page && placement ? joined(page, content, placement) : content);
  }
  return pages;
}

function joined(page: Content, frame: Content, { suffix, access }: Placement): Content {
  // What stands for the frame's page keeps its slot, since widgets go by their index.
  const widgets = frame.widgets.map(
    (widget, index): Widget => ({
      ...widgetIn(widget, suffix, 'frame'),
      ...(index === 0 && { role: 'box', plain: true }),
    }),
  );
  const offers = frame.offers
    .filter(({ action }) => action.widget !== undefined)
    .map((offer): Offer => ({ ...offerIn(offer, suffix), ...(access === 'covered' && { access, rows: [] }) }));
  return {
    ...page,
    widgets: [...page.widgets, ...widgets],
    offers: [...page.offers, ...offers],
    passwordFields: page.passwordFields + frame.passwordFields,
  };
}

/** The path and the routing fragment of an address. */
function pageOf(url: string): string {
  return routeOf(url).replace(/\?[^#]*/g, '');
}

function browserOffer(gesture: 'reload' | 'back' | 'close'): Offer {
  return { action: { gesture }, access: 'open', rows: [0], family: `browser ${gesture}` };
}

function visitOffer(value: string): Offer {
  return { action: { gesture: 'visit', value }, access: 'open', rows: [0], family: `browser visit ${value}` };
}

const RELOAD = browserOffer('reload');
const BACK = browserOffer('back');

function widgetIn(widget: Widget, suffix: string, holder: string): Widget {
  return { ...widget, id: widget.id + suffix, place: `${holder} > ${widget.place}` };
}

function offerIn(offer: Offer, suffix: string): Offer {
  const { widget, onto } = offer.action;
  return {
    ...offer,
    action: { ...offer.action, widget: widget && widget + suffix, onto: onto && onto + suffix },
    route: undefined,
  };
}

function offerInPopup(offer: Offer): Offer {
  return {
    ...offerIn(offer, IN_POPUP),
    container: offer.container ?? { kind: 'popup', name: `popup ${offer.route ?? ''}`.trim() },
  };
}
