import { getOrCreate } from '../../model/collections.ts';
import type { ListenerEvidence } from '../../model/gestures/offer.ts';
import { drawnParent, rootOf, selfAndAncestors } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';
import { hoverOpeners } from './hover-rules.ts';
import { type Listeners, listenersOf, type Sign } from './listeners.ts';

/** An element with a listener and no more widgets than this in it is one control. With more, it delegates. */
const WIDGETS_OF_ONE_CONTROL = 4;

/** What the page's listeners and styles say about its widgets, at one moment. */
export class Signs {
  private readonly listeners = new Map<EventTarget, Listeners>();
  private readonly inside = new Map<Element, Identified[]>();
  private readonly openers = hoverOpeners();
  private zones: Identified[] | undefined;

  constructor(private readonly widgets: readonly Identified[]) {
    for (const widget of widgets) {
      for (const ancestor of selfAndAncestors(widget.element)) {
        const members = getOrCreate(this.inside, ancestor, (): Identified[] => []);
        if (members.length > WIDGETS_OF_ONE_CONTROL) break;
        members.push(widget);
      }
    }
  }

  get dropZones(): Identified[] {
    this.zones ??= this.widgets.filter((widget) =>
      this.speaksFor(widget, (element) => this.of(element).drop !== undefined),
    );
    return this.zones;
  }

  of(target: EventTarget): Listeners {
    return getOrCreate(this.listeners, target, () => listenersOf(target));
  }

  evidence(widget: Identified, sign: Sign): ListenerEvidence {
    const holder = this.nearest(widget, (element) => this.of(element)[sign] !== undefined);
    // A listener on a container is there for what it contains.
    if (holder === widget.element) return widget.plain && this.holdsOthers(widget) ? 'delegated' : 'own';
    const members = holder && !isPage(holder) ? this.inside.get(holder) : undefined;
    if (members && members.length <= WIDGETS_OF_ONE_CONTROL) {
      const delegatesToControl = members.some(({ role }) => CONTROL_ROLES.has(role)) && sign === 'click';
      if (speakerOf(members) === widget && !delegatesToControl) return 'own';
    }
    return holder || this.aboveElements(widget.element).some((target) => this.of(target)[sign])
      ? 'delegated'
      : undefined;
  }

  /** Whether the widget is the one to act on for the nearest element around it that passes the test. */
  speaksFor(widget: Identified, test: (element: Element) => boolean): boolean {
    const holder = this.nearest(widget, test);
    const members = (holder && this.inside.get(holder)) ?? [];
    return speakerOf(members) === widget;
  }

  /** A listener of the whole page says nothing of any widget. */
  speaksForListener(widget: Identified, sign: Sign): boolean {
    return this.speaksFor(widget, (element) => !isPage(element) && this.of(element)[sign] !== undefined);
  }

  /** Whether the widget speaks for the element that sets one of these cursors. */
  hasCursor(widget: Identified, cursors: RegExp): boolean {
    const has = (element: Element | undefined): boolean =>
      element !== undefined && cursors.test(getComputedStyle(element).cursor);
    return has(widget.element) && this.speaksFor(widget, (element) => !has(drawnParent(element)));
  }

  /** Whether something close around the widget reacts when the pointer leaves it. */
  isInHoverZone({ element }: Identified): boolean {
    const parent = drawnParent(element);
    return [parent, parent && drawnParent(parent)].some((around) => around && this.of(around).leave);
  }

  opensOnHover(widget: Identified): boolean {
    return this.openers.size > 0 && this.speaksFor(widget, (element) => this.openers.has(element));
  }

  /** The key listeners that hear a key pressed in the element, nearest first. */
  keyListeners(element: Element): unknown[] {
    return [...selfAndAncestors(element), ...this.aboveElements(element)].flatMap(
      (target) => this.of(target).key ?? [],
    );
  }

  holdsOthers({ element }: Identified): boolean {
    return (this.inside.get(element)?.length ?? 0) > 1;
  }

  private nearest({ element }: Identified, test: (element: Element) => boolean): Element | undefined {
    for (const ancestor of selfAndAncestors(element)) if (test(ancestor)) return ancestor;
    return undefined;
  }

  private aboveElements(element: Element): EventTarget[] {
    return [rootOf(element), element.ownerDocument, element.ownerDocument.defaultView ?? window];
  }
}

function speakerOf(members: Identified[]): Identified | undefined {
  return members.find(({ role }) => role === 'text') ?? members.find(({ plain }) => !plain) ?? members[0];
}

function isPage(element: Element): boolean {
  return element.localName === 'body' || element.localName === 'html';
}
