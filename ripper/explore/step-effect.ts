import { uniq } from 'es-toolkit/array';
import { groupBy } from '../../src/model/collections.ts';
import { SELECTION } from '../../src/model/gui.ts';
import { hasRole, isInside } from '../../src/model/identity.ts';
import { isStyle, OWN_PROPERTIES } from '../../src/model/properties/index.ts';
import { isEffect, isWrite, type State, steadyOf, type Widget } from '../../src/model/state.ts';
import { templateOf } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';

const CONTENT_PROPERTIES = OWN_PROPERTIES.filter((property) => !isStyle(property) && property !== 'expanded');
const MENUS = ['menu', 'listbox'];
const WINDOWS = [...MENUS, 'dialog', 'popup'];

/** What one step did. */
export interface StepEffect {
  added: Widget[];
  removed: Widget[];
  /** Widgets that say or hold something else. */
  altered: Widget[];
  /** Widgets that only look different. */
  restyled: Widget[];
  effects: Widget[];
  stored: string[];
  selects: boolean;
  crashed: boolean;
}

const known = new WeakMap<View, { before: View; change: StepEffect }>();

export function changeBetween(before: View, after: View): StepEffect {
  const last = known.get(after);
  const change = last?.before === before ? last.change : compare(before, after);
  known.set(after, { before, change });
  return change;
}

function compare(before: View, after: View): StepEffect {
  const { state, crashes } = after.observation;
  const change: StepEffect = {
    added: [],
    removed: [],
    altered: [],
    restyled: [],
    effects: state.filter(isEffect),
    // A double-click selects a word wherever it lands, which is no effect of the app.
    stored: after.stored.filter((key) => key !== SELECTION),
    selects: after.stored.includes(SELECTION),
    crashed: crashes.length > 0,
  };
  const [was, is] = [shown(before.observation.state), shown(state)];
  const gone = groupBy(without(was, is), ({ place }) => place);
  for (const widget of without(is, was)) {
    const earlier = gone.get(widget.place)?.shift();
    if (!earlier) change.added.push(widget);
    else if (CONTENT_PROPERTIES.some((property) => earlier[property] !== widget[property])) change.altered.push(widget);
    // A field's looks change with the focus, which any click moves.
    else if (widget.value === undefined) change.restyled.push(widget);
  }
  change.removed = [...gone.values()].flat();
  const moved = was.length === is.length && change.added.length + change.altered.length + change.restyled.length === 0;
  if (moved) change.altered = is.filter((widget, index) => widget !== was[index] && was.includes(widget)).slice(0, 1);
  return change;
}

function shown(state: State): Widget[] {
  return state.filter((widget) => !widget.plain && !isEffect(widget)).map(steadyOf);
}

/** Equal widgets of one run are one object, so this subtracts by reference, once for each time it occurs. */
function without(widgets: Widget[], others: Widget[]): Widget[] {
  const left = groupBy(others, (widget) => widget);
  return widgets.filter((widget) => !left.get(widget)?.pop());
}

export function changesContent({ added, removed, altered, effects, stored, crashed }: StepEffect): boolean {
  return crashed || [added, removed, altered, effects, stored].some((list) => list.length > 0);
}

export function sendsWrite({ effects }: StepEffect): boolean {
  return effects.some(isWrite);
}

/** Whether the step left all data alone: at most it showed something new and closed a menu. */
export function onlyReveals({ removed, altered, effects, stored, crashed }: StepEffect): boolean {
  const reads = effects.every(({ role, name }) => role === 'request' && name?.startsWith('GET '));
  return (
    reads && !crashed && stored.length === 0 && [...removed, ...altered].every((widget) => isPartOf(widget, MENUS))
  );
}

/** The places and the storage that a step touched. The coming and going of a window touches nothing. */
export function footprintOf({ added, removed, altered, restyled, effects, stored, selects }: StepEffect): string[] {
  const cameOrWent = [...added, ...removed].filter((widget) => !isPartOf(widget, WINDOWS));
  // Beside a change of content, looks change mostly with the focus.
  const changed = (altered.length + cameOrWent.length > 0 ? altered : restyled).filter(
    (widget) => !isPartOf(widget, MENUS),
  );
  const requests = effects
    .filter(({ role }) => role === 'request')
    .map(({ name = '' }) => `request ${templateOf(name)}`);
  return uniq([
    ...stored,
    ...(selects ? [SELECTION] : []),
    ...requests,
    ...[...changed, ...cameOrWent].map(({ place }) => place),
  ]);
}

function isPartOf(widget: Widget, roles: string[]): boolean {
  return hasRole(widget, ...roles) || isInside(widget, ...roles);
}
