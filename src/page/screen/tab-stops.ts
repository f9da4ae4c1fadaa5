import { TAB_STOP, type TabStop } from '../../model/properties/shared/screen.ts';
import { focusedElement } from '../tree.ts';
import type { FoundWidget } from '../widgets/branch.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';
import { widgetFor } from './focus.ts';
import { noteBrowserScrolls } from './panes.ts';

/** Where the focus has been in this step, from the widget at which Tab was first pressed. */
let round: { stops: (Element | undefined)[]; isBackward: boolean; isComplete: boolean } | undefined;

export function beginTabStops(): void {
  for (const stop of round?.stops ?? []) if (stop) Reflect.deleteProperty(stop, TAB_STOP);
  round = undefined;
}

/** Notes where the focus is. Gives whether it has come round to where it began. */
export function noteTabStop(isBackward: boolean): boolean {
  const focused = focusedElement();
  noteBrowserScrolls();
  round ??= { stops: [], isBackward, isComplete: false };
  const { stops } = round;
  // A date's field has a stop for each of its parts.
  round.isComplete = stops.some((stop) => stop !== stops[0]) && focused === stops[0];
  // A spec notes the same, and its assertions are tried here.
  if (focused && !stops.includes(focused)) Reflect.set(focused, TAB_STOP, stops.length);
  if (!round.isComplete) stops.push(focused);
  return round.isComplete;
}

/** Where the round was cut short, nothing is said of the controls that it did not come by. */
export function tabStopsAmong(widgets: readonly FoundWidget[]): [Element, TabStop | undefined][] {
  if (!round) return [];
  const { stops, isBackward, isComplete } = round;
  const ordered = isBackward ? widgets.toReversed() : widgets;
  const reached = new Map<FoundWidget, number>();
  for (const [number, stop] of stops.entries()) {
    const widget = stop && widgetFor(stop, widgets);
    if (widget && widget.role !== 'dialog' && !reached.has(widget)) reached.set(widget, number);
  }
  const indexes = Array.from(reached.keys(), (widget) => ordered.indexOf(widget));
  const [first = 0, furthest, least] = [indexes[0], Math.max(...indexes), Math.min(...indexes)];
  return ordered.flatMap((widget, index): [Element, TabStop | undefined][] => {
    const number = reached.get(widget);
    if (number === undefined) {
      const isPassed = isComplete || (index > first && index < furthest);
      return isPassed && CONTROL_ROLES.has(widget.role) && !widget.content ? [[widget.element, undefined]] : [];
    }
    const previous = indexes[indexes.indexOf(index) - 1] ?? -1;
    return number === 0 ? [] : [[widget.element, { number, isInOrder: index > previous || index === least }]];
  });
}
