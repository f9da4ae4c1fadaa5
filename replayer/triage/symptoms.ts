import { editOf, isCosmetic, isRewording } from '../../oracles/index.ts';
import type { Step } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import type { Difference } from '../../src/model/finding.ts';
import { isStyle } from '../../src/model/properties/index.ts';
import {
  describeWidget,
  indexOfWidget,
  isEffect,
  isWrite,
  type Observation,
  type State,
  steadyOf,
  type Widget,
} from '../../src/model/state.ts';
import { isExcuse } from '../../src/model/suite.ts';
import { type DifferenceInContext, keyOf, type Sighting, type TriageContext, type Trial } from './causes.ts';
import { pageInWords } from './concern.ts';

export type Compare = (expected: Observation, actual: Observation, steps: readonly Step[]) => Difference[];

/** Findings are confirmed after so many tests, so that they show early and explain the later ones. */
export const ROUND = 48;

/** The text or name of these is data that the app sends out, and no wording. */
const PAYLOADS = ['request', 'download'];

/** For the load and each step of a trial, what differs that did not just before. */
export function* symptomsOf(
  trial: Trial,
  compare: Compare,
  isApproved?: (difference: Difference, steps: readonly Step[]) => boolean,
): Generator<Sighting> {
  const { expected, actual } = trial;
  let carried = new Set<string>();
  for (let taken = 0; taken <= expected.steps.length; taken++) {
    const steps = expected.steps.slice(0, taken);
    const [wanted, shown] = [expected.observations[taken], actual.observations[taken]];
    if (!wanted || !shown) {
      const before = expected.observations[taken - 1]?.state ?? [];
      const context = { page: pageInWords(before) };
      const differences = (actual.stuck ? unreachable(steps, before, actual.stuck) : [])
        .filter((one) => !isApproved?.(one, steps))
        .map((one) => ({ ...one, context }));
      if (differences.length > 0) yield { steps, differences, survivable: false, trial };
      return;
    }
    const compared = compare(wanted, shown, steps);
    const all = inContext(
      compared.filter((one) => !isApproved?.(one, steps)),
      trial,
      taken,
    );
    const isDetour = tabsIntoAddition(steps.at(-1), shown.state, compared);
    const differences = all.filter((one) => !carried.has(lastingKeyOf(one)) && !(isDetour && goesWithFocus(one)));
    carried = new Set(all.map(lastingKeyOf));
    if (differences.length > 0)
      yield { steps, differences, survivable: differences.every(({ context }) => context?.survivable), trial };
  }
}

/** A new field is a stop for Tab too. That is the same change, and is reported where the field shows. */
function tabsIntoAddition(step: Step | undefined, state: State, differences: readonly Difference[]): boolean {
  const focused = step?.gesture === 'key' && step.value?.endsWith('Tab') ? state.find(({ focus }) => focus) : undefined;
  return (
    focused !== undefined &&
    differences.some(
      ({ property, actual, widget }) =>
        property === 'presence' && actual === 'present' && widget === describeWidget(focused),
    )
  );
}

function goesWithFocus({ property }: Difference): boolean {
  return property === 'focus' || property === 'caret' || isStyle(property);
}

/** Sorts tests by round, and within one the shortest first: those cost least to confirm, and may explain the others. */
export function turnOf(steps: readonly Step[], position: number): number {
  const beyondAnyLength = 2 ** 16;
  return (Math.floor(position / ROUND) * beyondAnyLength + steps.length) * ROUND + (position % ROUND);
}

/** That the last of the steps cannot be taken in the state `before` it. */
export function unreachable(steps: readonly Step[], before: State, reason: string): Difference[] {
  const step = steps.at(-1);
  if (!step || isExcuse(reason)) return [];
  const id = step.widget ?? 'page';
  const widget = before[indexOfWidget(before, id, step.nth)];
  const where = widget ? { widget: describeWidget(widget), place: widget.place } : { widget: id, place: step.event };
  return [{ kind: 'unreachable', ...where, property: 'step', expected: step.label, actual: reason }];
}

/** A key that stays equal from step to step. A moved widget is described by its neighbours, whose words may change. */
function lastingKeyOf(difference: DifferenceInContext): string {
  return keyOf(difference.property === 'order' ? { ...difference, expected: '', actual: '' } : difference);
}

function inContext(differences: Difference[], { expected, actual }: Trial, taken: number): DifferenceInContext[] {
  if (differences.length === 0) return [];
  const [before = [], after = [], candidateBefore = [], candidate = []] = [expected, actual].flatMap(
    ({ observations }) => [observations[taken - 1]?.state, observations[taken]?.state].map((state) => state ?? []),
  );
  const byPlace = (state: State): Map<string, Widget[]> => groupBy(state, ({ place }) => place);
  const [goldenAt, candidateAt] = [byPlace(after), byPlace(candidate)];
  const [goldenWasAt, candidateWasAt] = [byPlace(before), byPlace(candidateBefore)];
  const step = expected.steps[taken - 1];
  const target = step?.widget === undefined ? undefined : before[indexOfWidget(before, step.widget, step.nth)];
  const page = pageInWords(after);
  const cameWithWindow = windowTest(before, after);
  const widgetOf = ({ place, widget }: Difference): string => `${place}\n${widget}`;
  const newRoles = new Map(
    differences
      .filter(({ property }) => property === 'role')
      .map((one) => [widgetOf(one), `${one.expected} to ${one.actual}`]),
  );

  const contextOf = (difference: Difference): TriageContext => {
    const { place, property, widget, expected: right, actual: wrong } = difference;
    const isAdded = property === 'presence' && wrong === 'present';
    const there = (isAdded ? candidateAt : goldenAt).get(place) ?? [];
    const inRow = there.length > 1 && !there.some(isEffect);
    const roles = newRoles.get(widgetOf(difference));
    const isWorded = (property === 'text' || property === 'name') && !PAYLOADS.includes(place) && !inRow;
    // Where one build kept its words, the other did something that it did not.
    const kept = (was: Map<string, Widget[]>, value = ''): boolean =>
      was.get(place)?.some((one) => !isEffect(one) && (one.text === value || one.name === value)) ?? false;
    const grew = (was: Map<string, Widget[]>, value = ''): boolean =>
      was.get(place)?.some(({ name, text = name }) => text !== undefined && value.includes(text)) ?? false;
    const isStale = isWorded && kept(goldenWasAt, right) !== kept(candidateWasAt, wrong);
    const isHarmless = isCosmetic(difference) && !isStale;
    return {
      survivable: taken === 0 || roles !== undefined || isHarmless || cameWithWindow(difference),
      isRewording: isWorded && !isStale && Boolean(right && wrong && isRewording(editOf(right, wrong))),
      hasGrown: grew(goldenWasAt, right) && grew(candidateWasAt, wrong),
      onTarget: place === target?.place,
      page,
      inRow,
      roles,
      added: isAdded ? there.find((one) => describeWidget(one) === widget) : undefined,
    };
  };
  return differences.map((difference) => ({ ...difference, context: contextOf(difference) }));
}

/** A page or a menu that is wrong from the moment it shows is like a start page that is: its events still count. */
function windowTest(before: State, after: State): (difference: Difference) => boolean {
  const known = new Set(before.map(({ place }) => place));
  const isWindow = ({ role, place }: Widget): boolean =>
    ['dialog', 'menu', 'listbox'].includes(role) && !known.has(place);
  const isNew = before[0]?.url !== after[0]?.url || after.some(isWindow);
  // A page that answers a write shows what came of it.
  if (!isNew || after.some(isWrite)) return () => false;
  const effects = new Set(after.filter(isEffect).map(({ place }) => place));
  const current = new Set(after.map(steadyOf));
  const stayed = new Set(before.filter((widget) => current.has(steadyOf(widget))).map(({ place }) => place));
  const mostlyNew = stayed.size < known.size / 2;
  return ({ kind, place }) =>
    kind === 'state' && !effects.has(place) && (!known.has(place) || (mostlyNew && !stayed.has(place)));
}
