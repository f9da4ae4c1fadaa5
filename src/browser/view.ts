import type { Offer } from '../model/action.ts';
import { mapTexts } from '../model/collections.ts';
import { effectWidget, type Observation, type Widget } from '../model/state.ts';
import { withoutOrigin } from '../model/template.ts';
import type { Journal } from './journal.ts';
import type { Content } from './page-window.ts';
import type { Refused } from './refusals.ts';
import type { Shared } from './shared.ts';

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
}

/** Joins the windows, the tab's own first. Only the newest takes input: a popup is treated as modal. */
export function viewOf(
  contents: Content[],
  journal: Journal,
  origin: string,
  { config, secrets }: Shared,
  canGoBack: boolean,
): View {
  const [own, ...popups] = contents;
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
    ...popups.flatMap(({ widgets }) => widgets.map(widgetInPopup)),
    ...[...messages, ...effects].map((effect) =>
      mapTexts(secrets.hideIn(effect), (text) => withoutOrigin(text, origin)),
    ),
  ];
  const top = popups.at(-1);
  const offers = top
    ? [...top.offers.map(offerInPopup), browserOffer('close')]
    : [...(own?.offers ?? []), RELOAD, ...(canGoBack ? [BACK] : []), ...config.entries.map(visitOffer)];
  return {
    observation: {
      state,
      crashes: secrets.hideIn(journal.crashes),
      draws: contents.reduce((sum, { draws }) => sum + draws, 0),
    },
    offers,
    stored: contents.flatMap(({ stored }) => stored),
    denied: journal.denied,
    passwordFields: own?.passwordFields,
  };
}

function browserOffer(gesture: 'reload' | 'back' | 'close'): Offer {
  return { action: { gesture }, access: 'open', rows: [0], family: `browser ${gesture}` };
}

function visitOffer(value: string): Offer {
  return { action: { gesture: 'visit', value }, access: 'open', rows: [0], family: `browser visit ${value}` };
}

const RELOAD = browserOffer('reload');
const BACK = browserOffer('back');

function widgetInPopup(widget: Widget): Widget {
  return { ...widget, id: widget.id + IN_POPUP, place: `popup > ${widget.place}` };
}

function offerInPopup(offer: Offer): Offer {
  const { widget, onto } = offer.action;
  const action = { ...offer.action, widget: widget && widget + IN_POPUP, onto: onto && onto + IN_POPUP };
  return {
    ...offer,
    action,
    route: undefined,
    container: offer.container ?? { kind: 'popup', name: `popup ${offer.route ?? ''}`.trim() },
  };
}
