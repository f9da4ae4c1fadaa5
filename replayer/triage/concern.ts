import { compact, intersection, sortBy } from 'es-toolkit/array';
import { describeDifference, editOf } from '../../oracles/index.ts';
import { type Difference, FINDING_KINDS, type Finding } from '../../src/model/finding.ts';
import { hasRole } from '../../src/model/identity.ts';
import { definitionOf, isStyle } from '../../src/model/properties/index.ts';
import type { State } from '../../src/model/state.ts';
import { routeOf, withoutQuery } from '../../src/model/template.ts';
import { quote } from '../../src/model/text.ts';

/** A difference, with as much of its context as is needed here. */
type RatedDifference = Difference & { context?: { survivable?: boolean; isRewording?: boolean; inRow?: boolean } };

/** The name of these is a label. That of a heading may be data. */
const LABELLED = ['button', 'link', 'menuitem', 'tab', 'textbox', 'searchbox', 'combobox', 'checkbox', 'switch'];

/** What a page calls itself, and its route. */
export function pageInWords(state: State): string {
  const [page] = state;
  const name = state.find(({ role }) => role === 'heading')?.name ?? page?.name;
  return [name && quote(name), withoutQuery(routeOf(page?.url ?? ''))].filter(Boolean).join(' at ');
}

/** The page, the device or disruption, the action and what differs. */
export function titleOf({ steps, differences: [leading], kind }: Finding, page: string | undefined): string {
  const last = steps.at(-1);
  const before = steps.slice(0, -1);
  const conditions = [
    before.find(({ gesture }) => gesture === 'device'),
    before.findLast(({ disruption }) => disruption),
  ];
  const actions = compact([...conditions, kind !== 'unreachable' && last]).map(({ label }) => label);
  const when = actions.length > 0 ? `after ${actions.join(', then ')}` : last ? [] : 'on loading';
  return `${[`On ${page ?? 'the page'}`, when].flat().join(', ')}: ${leading ? describeDifference(leading) : ''}`;
}

/** Whether all that differs is new on its page or in its window, or says the same in other words. */
export function isMinor(differences: readonly RatedDifference[]): boolean {
  const isAddition = ({ property, actual, widget, context }: RatedDifference): boolean =>
    property === 'presence' && actual === 'present' && context?.survivable === true && !hasRole(widget, 'alert');
  const isNewLabel = ({ property, widget, expected = '', actual = '', context }: RatedDifference): boolean =>
    property === 'name' &&
    context?.survivable === true &&
    (!context.inRow || hasRole(widget, 'menuitem', 'tab')) &&
    hasRole(widget, ...LABELLED) &&
    Boolean(expected && actual) &&
    editOf(expected, actual).numbers.length === 0;
  // "Lost" for "Saved" is another value, and not the same in other words.
  const isRewording = ({ expected = '', actual = '', context }: RatedDifference): boolean =>
    context?.isRewording === true &&
    context.survivable === true &&
    intersection(expected.split(' '), actual.split(' ')).length > 0;
  const isChange = (one: RatedDifference): boolean => isAddition(one) || isNewLabel(one) || isRewording(one);
  return differences.some(isChange) && differences.every((one) => isChange(one) || one.property === 'order');
}

/** Crashes first, then what can no longer be done, wrong values, looks, and last additions and rewordings. */
export function byConcern<T extends { finding: Finding }>(cases: readonly T[]): T[] {
  const isLook = ({ property }: RatedDifference): boolean =>
    isStyle(property) && definitionOf(property)?.aspect !== 'layout';
  const rankOf = ({ finding: { kind, isMinor: minor, differences } }: T): number =>
    FINDING_KINDS.indexOf(kind) + (minor ? 2 : Number(differences.every(isLook)));
  return sortBy(cases, [rankOf]);
}
