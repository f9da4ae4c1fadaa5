import type { AvailableAction } from '../../model/action.ts';
import { countUp, groupBy } from '../../model/collections.ts';
import { clicksOn } from '../../model/gestures/click.ts';
import { collectOffers, GESTURES, type GestureOffer } from '../../model/gestures/index.ts';
import { routeOf } from '../../model/template.ts';
import { HARMS_ACCOUNT } from '../../safety/harm.ts';
import { pageCover, pointToHit } from '../aim.ts';
import { isScrolledOutOfReach, isUnderMenu } from '../reach.ts';
import { isWithin } from '../tree.ts';
import { nearestContainer } from '../widgets/ancestry.ts';
import type { Identified } from '../widgets/identity.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';
import { accountAnswers, accountForms } from './account.ts';
import { pageClues, widgetClues } from './clues.ts';
import { emphasisOfAction, saysItOpens } from './emphasis.ts';
import { firstsAmong } from './firsts.ts';
import { formsOf } from './forms.ts';
import { firstRowThat, kindsOfRows, sampleOfRows } from './rows.ts';
import { Signs } from './signs.ts';
import { reasonToSkip } from './skips.ts';

/** How many like siblings get actions. */
const MOST = { likeControls: 200, likeOthers: 40 };

/** A field that a drawn control keeps for its form, and that no user is meant to reach. */
const HIDDEN_FIELD = ':is(input, textarea)[aria-hidden=true][tabindex="-1"]';

/** Lists what a user could do now, and what is shown but out of reach. */
export function listActions(widgets: readonly Identified[], origins: string[], route: string): AvailableAction[] {
  const signs = new Signs(widgets);
  const firsts = firstsAmong(widgets);
  const forms = formsOf(widgets);
  const answers = accountAnswers(widgets);
  const harmfulForms = accountForms(forms, answers);
  const cover = pageCover();
  const hasTouch = navigator.maxTouchPoints > 0;
  const likes = new Map<string, number>();
  const kindOfRow = kindsOfRows();

  function accessTo({ element, properties }: Identified): AvailableAction['access'] {
    if (properties.enabled === 'false') return 'disabled';
    if (element.closest('[inert]')) return 'covered';
    // The edge that a menu leaves free is gone with a pixel more of padding, and a tap there goes to the menu.
    if (pointToHit(element)) return isUnderMenu(element) ? 'covered' : 'open';
    return (!cover || isWithin(element, cover)) && isScrolledOutOfReach(element) ? 'open' : 'covered';
  }

  function offersOf(widget: Identified): GestureOffer[] {
    const clues = widgetClues(widget, widgets, signs, firsts);
    return collectOffers(({ onWidget }) => onWidget?.offers(clues));
  }

  function takesClick(widget: Identified): boolean {
    return clicksOn(widgetClues(widget, widgets, signs, firsts)).some(({ speculative }) => !speculative);
  }

  function actionsOf(rows: Identified[]): AvailableAction[] {
    const [first] = rows;
    if (!first || first.content || first.control.matches(HIDDEN_FIELD)) return [];
    if (countUp(likes, first.family) >= (CONTROL_ROLES.has(first.role) ? MOST.likeControls : MOST.likeOthers))
      return [];
    const clicked = (rows.length > 1 && firstRowThat(rows, takesClick)) || first;
    if (clicked === first) return actionsOn(rows, first, offersOf(first));
    // The first rows need not be like the rest: a calendar begins with days that are gone.
    const clicks = offersOf(clicked).filter(({ gesture }) => gesture === 'click');
    const others = offersOf(first).filter(({ gesture }) => gesture !== 'click');
    return [...actionsOn(rows, clicked, clicks, takesClick), ...actionsOn(rows, first, others)];
  }

  /** `first` is the first of the rows that the offers hold for. */
  function actionsOn(
    rows: Identified[],
    first: Identified,
    offers: GestureOffer[],
    holdsFor = (_row: Identified): boolean => true,
  ): AvailableAction[] {
    if (offers.length === 0) return [];
    const open = sampleOfRows(rows, (row) => holdsFor(row) && accessTo(row) === 'open', kindOfRow);
    const form = forms.get(first);
    const leadsTo = destinationOf(first, route);
    const common = {
      access: open.rows.length > 0 ? ('open' as const) : accessTo(first),
      ...open,
      route: first.ancestry.shared || leadsTo ? undefined : route,
      leadsTo,
      container: containerOf(first),
      family: first.family,
      form,
    };
    const lastRow = open.rows.length > 1 ? rows[open.rows.at(-1) ?? 0] : undefined;
    const isLastRowOutOfView = lastRow !== undefined && !pointToHit(lastRow.element);
    const skip = reasonToSkip(first, origins) ?? (rows.some((row) => answers.has(row)) ? HARMS_ACCOUNT : undefined);
    return offers.map(({ speculative, formRole, input, ...action }) => ({
      action: { ...action, widget: first.widget.id },
      identity: first.widget.identity,
      formerly: formerWidgetsOf(rows, action.onto, widgets),
      ...common,
      ...(GESTURES[action.gesture].needsTouch && !hasTouch && { access: 'covered' as const, rows: [] }),
      scrollsToLastRow: (action.gesture === 'click' && isLastRowOutOfView) || undefined,
      speculative,
      opens:
        (action.gesture === 'hover' ? signs.opensOnHover(first) : action.gesture === 'click' && saysItOpens(first)) ||
        undefined,
      // A form does the same on a phone, so pages and menus go first there.
      emphasis: hasTouch && form ? undefined : emphasisOfAction(action, first, widgets, forms),
      formRole: form ? formRole : undefined,
      input: form ? input : undefined,
      skip: skip ?? (formRole === 'submits' && form && harmfulForms.has(form) ? HARMS_ACCOUNT : undefined),
    }));
  }

  const onWidgets = [...groupBy(widgets, ({ widget }) => widget.id).values()].flatMap(actionsOf);
  const page = pageClues(widgets, signs);
  const onPage = collectOffers((gesture) => gesture.onPage?.offers(page)).map(
    ({ speculative, ...action }): AvailableAction => ({
      action,
      speculative,
      access: 'open',
      rows: [0],
      family: `page ${action.gesture} ${action.value ?? ''}`,
    }),
  );
  return [...onWidgets, ...onPage];
}

function formerWidgetsOf(
  rows: Identified[],
  onto: string | undefined,
  all: readonly Identified[],
): AvailableAction['formerly'] {
  const formerOnto = onto && all.find(({ widget }) => widget.id === onto)?.widget.otherId;
  if (!formerOnto && rows.every(({ widget }) => !widget.otherId)) return undefined;
  const ids = new Set(rows.map(({ widget }) => widget.otherId ?? widget.id));
  return [...ids].map((widget) => ({ widget, onto: formerOnto ?? onto }));
}

/** Where a link leads, unless it is only a handle for a script or a jump within the page. */
function destinationOf({ element, properties: { url } }: Identified, route: string): string | undefined {
  if (url === undefined || url.startsWith('javascript:')) return undefined;
  const destination = routeOf(url);
  return /^(#(?![/!])|$)/.test(element.getAttribute('href') ?? '') && destination === route ? undefined : destination;
}

function containerOf({ ancestry }: Identified): AvailableAction['container'] {
  const holder = nearestContainer(ancestry, ['dialog', 'menu', 'listbox']);
  return holder && { kind: holder.role === 'dialog' ? 'dialog' : 'menu', name: holder.title };
}
