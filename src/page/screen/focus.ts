import { listen } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { focusedElement, isWithin, rootOf, selfAndAncestors } from '../tree.ts';
import type { FoundWidget } from '../widgets/branch.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';

/** The element that has had the focus last, unless the focus has moved off it while it was enabled. */
let lastFocused: Element | undefined;

export function installFocus(realm: Realm): void {
  listen(realm, 'focusin', (event) => {
    [lastFocused] = event.composedPath() as Element[];
  });
  listen(realm, 'focusout', () => {
    if (!lastFocused?.matches(':disabled')) lastFocused = undefined;
  });
}

/**
 * The widget that has the focus, and the option that it names as active. A control that is disabled while a request is
 * out loses the focus only if a frame is drawn in that time, and Tab goes on from it either way. So it counts as focused.
 */
export function focusedAmong(widgets: readonly FoundWidget[]): Element[] {
  const active = focusedElement();
  const isDropped = (!active || active === active.ownerDocument.body) && lastFocused?.isConnected;
  const focused = isDropped ? lastFocused : active;
  if (!focused || focused.matches(':disabled')) return [];
  const option = rootOf(focused).getElementById(focused.getAttribute('aria-activedescendant') ?? '');
  const own = widgetFor(focused, widgets, !option);
  return [own, option && widgetFor(option, widgets, true)].flatMap((widget) => widget?.element ?? []);
}

/** The widget that a user would name for an element that takes the focus. Wrappers that hold it by the way have none. */
export function widgetFor(
  element: Element,
  widgets: readonly FoundWidget[],
  looksInside = true,
): FoundWidget | undefined {
  const shown = widgets.filter(({ plain }) => !plain);
  const own = shown.find(({ control, role }) => control === element && (role !== 'text' || isTabStop(element)));
  if (own || element === element.ownerDocument.body) return own;
  const inner = looksInside ? shown.find((widget) => isWithin(widget.element, element)) : undefined;
  if (inner && (inner.role === 'dialog' || isTabStop(element))) return inner;
  const around = new Set(selfAndAncestors(element));
  return shown.findLast(({ element: one, role }) => around.has(one) && (role === 'dialog' || CONTROL_ROLES.has(role)));
}

function isTabStop(element: Element): boolean {
  return (element as HTMLElement).tabIndex >= 0;
}
