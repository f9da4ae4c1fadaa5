import { type Change, changesBetween, type Rules } from '../../oracles/index.ts';
import type { Property } from '../../src/model/properties/index.ts';
import { isEffect, type State, type Widget } from '../../src/model/state.ts';

/** What tells best that a step has done its work. */
const TELLING = ['url', 'text', 'value', 'presence', 'checked', 'name', 'enabled', 'selected', 'expanded'];

/** Like widgets are one object, so only an index tells them apart. */
export interface InState {
  widget: Widget;
  index: number;
  among: State;
}

/** Something that a spec is to hold a build to, about a widget of the golden build's or about one that it lacks. */
export interface Assertion extends InState {
  property: Property | 'presence' | 'order';
  /** What the candidate shows in its place. */
  rival?: InState;
}

/** That the candidate's state is as the golden build's, in the way that the change says it is not. */
export function assertionAgainst(change: Change, golden: State, candidate: State): Assertion {
  const { widget, index, property } = change;
  if (change.property === 'presence') return { widget, index, property, among: change.added ? candidate : golden };
  const rival = { widget: change.other, index: change.otherIndex, among: candidate };
  return { widget, index, property, among: golden, rival };
}

/** What a step changed on the page, the most telling first. */
export function assertionsOfStep(before: State, after: State, rules: Rules): Assertion[] {
  const rank = ({ property, widget, among }: Assertion): number =>
    TELLING.indexOf(property) + (among === after ? 0 : TELLING.length) + (widget.name || widget.text ? 0 : 0.5);
  return changesBetween(before, after, rules)
    .filter(({ widget, property }) => TELLING.includes(property) && !isEffect(widget))
    .filter(({ widget, property }) => !(widget.role === 'page' && property === 'presence'))
    .filter(({ widget, property }) => widget.role === 'page' || property !== 'url')
    .map((change) => assertionAgainst(change, before, after))
    .map(({ rival, ...assertion }) => ({ ...assertion, ...rival }))
    .sort((a, b) => rank(a) - rank(b));
}
