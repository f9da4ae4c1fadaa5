import { routeOf, withoutQuery } from '../../model/template.ts';
import type { Layer } from './containment.ts';

const POPUPS =
  'dialog, [popover], :is([role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=alert], [role=status])';

let step = 0;
let before = { route: '', steps: new Map<Element, number>() };
let latest = before;

export function beginLayers(): void {
  step++;
  before = latest;
}

/**
 * For each layer, the step that brought it up, or 0 if it is part of its page. What a step brings up is meant to lie
 * over what was there, as a menu does. So no list of what is a popup is needed, but for one that comes with its page.
 */
export function stepsOfLayers(layers: readonly Layer[]): Map<Element, number> {
  const route = withoutQuery(routeOf(location.pathname + location.hash));
  const stepOf = (element: Element): number => {
    const isOfPage = route !== before.route && !element.matches(POPUPS) && !element.querySelector(POPUPS);
    return before.steps.get(element) ?? (isOfPage ? 0 : step + 1);
  };
  latest = { route, steps: new Map(layers.map(({ element }) => [element, stepOf(element)])) };
  return latest.steps;
}

/** As of the last reading. */
export function wasBroughtUp(layer: Element): boolean {
  return Boolean(latest.steps.get(layer));
}
