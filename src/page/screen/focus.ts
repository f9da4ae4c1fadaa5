import { focusedElement, isWithin, rootOf, selfAndAncestors } from '../tree.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';
import type { FoundWidget } from '../widgets/walk.ts';

/** The widget that has the focus, and the option that it names as active. */
export function focusedAmong(widgets: readonly FoundWidget[]): Element[] {
  const focused = focusedElement();
  // The browser takes the focus from a disabled control only with its next frame.
  if (!focused || focused.matches(':disabled')) return [];
  const active = rootOf(focused).getElementById(focused.getAttribute('aria-activedescendant') ?? '');
  const own = widgetFor(focused, widgets, !active);
  return [own, active && widgetFor(active, widgets, true)].flatMap((widget) => widget?.element ?? []);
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
