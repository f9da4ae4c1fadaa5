import { basisOf, DEFINITIONS, PROPERTIES, type Property } from '../../src/model/properties/index.ts';
import type { State, Widget } from '../../src/model/state.ts';
import { counterparts } from '../align/widgets.ts';
import type { Change } from '../checks/changes.ts';

export interface Amended {
  state: State;
  /** For each widget of the golden state, its index in the amended one, or -1. */
  indexes: number[];
}

/** The candidate's state, with the `refused` changes from the golden one taken back. */
export function amend(golden: State, candidate: State, refused: readonly Change[]): Amended {
  const twins = counterparts(golden, candidate);
  const entries = candidate.map((widget): { widget: Widget; from: number } | undefined => ({ widget, from: -1 }));
  for (const [from, twin] of twins.entries()) Object.assign(entries[twin] ?? {}, { from });

  const displaced = new Map<number, Widget>();
  for (const change of refused) {
    const entry = 'other' in change ? entries[change.otherIndex] : undefined;
    if (!entry || !('other' in change) || change.property === 'order') continue;
    const { id, plain } = change.widget;
    const { isInId } = DEFINITIONS[change.property].compare;
    const values = Object.fromEntries(
      goingWith(change.property, change.widget).map((one) => [one, change.widget[one]]),
    );
    entry.widget = { ...entry.widget, plain, ...values, ...(isInId && { id }) };
  }
  for (const change of refused) {
    if (change.property === 'order') {
      displaced.set(change.index, entries[change.otherIndex]?.widget ?? change.widget);
      entries[change.otherIndex] = undefined;
    } else if (change.property === 'presence') {
      if (change.added) entries[change.index] = undefined;
      else displaced.set(change.index, change.widget);
    }
  }

  // What comes back goes after the nearest widget that stood before it and is still in its place.
  const followers = new Map<number, { widget: Widget; from: number }[]>();
  let anchor = -1;
  for (const [from, twin] of twins.entries()) {
    const widget = displaced.get(from);
    if (widget) followers.set(anchor, [...(followers.get(anchor) ?? []), { widget, from }]);
    else if (entries[twin]) anchor = twin;
  }
  const merged = [undefined, ...entries].flatMap((entry, at) => [
    ...(entry ? [entry] : []),
    ...(followers.get(at - 1) ?? []),
  ]);
  const indexes = golden.map(() => -1);
  for (const [index, { from }] of merged.entries()) if (from >= 0) indexes[from] = index;
  return { state: merged.map(({ widget }) => widget), indexes };
}

/** A value and the one that it holds at are taken back together, where the widget has that. */
function goingWith(property: Property, widget: Widget): Property[] {
  const basis = basisOf(property) ?? property;
  return widget[basis] ? PROPERTIES.filter((one) => one === basis || basisOf(one) === basis) : [property];
}

/** Edits another state as `from` was edited into `to`, wherever it holds the very same widgets. */
export function likewise(from: State, to: Amended): (state: State) => Amended {
  const edits = new Map<string, { own?: Widget; added: Widget[] }>();
  const kept = new Set(to.indexes);
  for (const [index, widget] of from.entries()) {
    const at = to.indexes[index] ?? -1;
    let end = at + 1;
    while (at >= 0 && end < to.state.length && !kept.has(end)) end++;
    edits.set(keyOf(widget), { own: to.state[at], added: to.state.slice(at + 1, end) });
  }
  return (state): Amended => {
    const edited: Widget[] = [];
    const indexes = state.map((widget) => {
      const { own, added } = edits.get(keyOf(widget)) ?? { own: widget, added: [] };
      const index = own ? edited.push(own) - 1 : -1;
      edited.push(...added);
      return index;
    });
    return { state: edited, indexes };
  };
}

function keyOf(widget: Widget): string {
  return JSON.stringify(
    Object.entries(widget)
      .filter(([, value]) => value !== undefined)
      .sort(),
  );
}
