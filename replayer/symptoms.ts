import { isCosmetic } from '../oracles/index.ts';
import type { Step } from '../src/model/action.ts';
import type { Difference } from '../src/model/finding.ts';
import { describeWidget, indexOfWidget, isEffect, type Observation, type State } from '../src/model/state.ts';
import type { Trace } from '../src/model/suite.ts';
import { type Causes, type Symptom, spotOf } from './causes.ts';

export type Compare = (expected: Observation, actual: Observation, steps: readonly Step[]) => Difference[];

/** The first point at which the two traces differ in a way that is not yet reported. */
export function firstSymptom(
  expected: Trace,
  actual: Trace,
  compare: Compare,
  causes: Causes,
  excused: ReadonlySet<string> = new Set(),
): Symptom | undefined {
  const carried = new Set(excused);
  for (const [index, wanted] of expected.observations.entries()) {
    const steps = expected.steps.slice(0, index);
    const before = expected.observations[index - 1]?.state ?? [];
    const shown = actual.observations[index];
    if (!shown) return actual.stuck ? unreachable(steps, before, actual.stuck, carried) : undefined;

    const found = compare(wanted, shown, steps).filter((difference) => !carried.has(spotOf(difference)));
    const differences = found.filter((difference) => !causes.isStanding(difference, steps));
    if (differences.length > 0) {
      const survivable =
        index === 0 || differences.every(isCosmetic) || cameWithWindow(differences, before, wanted.state);
      return { steps, differences, survivable };
    }
    for (const difference of found) carried.add(spotOf(difference));
  }
  return undefined;
}

function unreachable(
  steps: readonly Step[],
  before: State,
  reason: string,
  carried: ReadonlySet<string>,
): Symptom | undefined {
  const step = steps.at(-1);
  const widget = before[indexOfWidget(before, step?.widget ?? 'page', step?.nth)];
  if (!step || !widget) return undefined;
  const difference: Difference = {
    kind: 'unreachable',
    widget: describeWidget(widget),
    place: widget.place,
    property: 'step',
    expected: step.label,
    actual: reason,
  };
  // A widget that is reported as missing or disabled need not be reported as out of reach too.
  const reported = ['presence', 'enabled'].some((property) => carried.has(spotOf({ ...difference, property })));
  return reported ? undefined : { steps, differences: [difference], survivable: false };
}

/** A page or a menu that is wrong from the moment it shows is like a start page that is: its events still count. */
function cameWithWindow(differences: Difference[], before: State, after: State): boolean {
  const known = new Set(before.map(({ place }) => place));
  const isWindow = ({ role, place }: State[number]): boolean =>
    ['dialog', 'menu', 'listbox'].includes(role) && !known.has(place);
  if (before[0]?.url === after[0]?.url && !after.some(isWindow)) return false;
  // A page that answers a write shows what came of it.
  if (after.some(({ role, name }) => role === 'request' && !name?.startsWith('GET '))) return false;
  const effects = new Set(after.filter(isEffect).map(({ place }) => place));
  const current = new Set(after);
  const stayed = new Set(before.filter((widget) => current.has(widget)).map(({ place }) => place));
  const mostlyNew = stayed.size < known.size / 2;
  return differences.every(
    ({ kind, place }) =>
      kind === 'state' && !effects.has(place) && (!known.has(place) || (mostlyNew && !stayed.has(place))),
  );
}
