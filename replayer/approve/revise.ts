import { uniq, uniqBy } from 'es-toolkit/array';
import {
  type Amended,
  amend,
  type Change,
  changesBetween,
  differenceOf,
  isDead,
  judge,
  likewise,
  type Rules,
} from '../../oracles/index.ts';
import type { Step } from '../../src/model/action.ts';
import type { Difference, Folded } from '../../src/model/finding.ts';
import { renamedEventId } from '../../src/model/identity.ts';
import { describeWidget, indexOfWidget, type Observation, type State, type Widget } from '../../src/model/state.ts';
import { isExcuse, type RecordedTest, type Trace } from '../../src/model/suite.ts';
import { cutShort } from '../record/prefix.ts';
import { keyOf } from '../triage/causes.ts';
import { unreachable } from '../triage/symptoms.ts';
import { areApproved, Blame, type Ruling, type ShownValues } from './blame.ts';
import { renamedRow } from './rename.ts';

export interface Revision {
  test: RecordedTest;
  /** The approved findings that showed. */
  taken: Set<Ruling>;
  /** Differences that no finding showed, each with the steps that first did. They stay as they were. */
  strays: Folded[];
  /** The steps after which an approved widget first showed. */
  arrivals: { taken: number; widget: Widget }[];
  /** The places of the approved differences, each with the steps after which it showed. */
  places: { taken: number; place: string }[];
  /** The ids of the widgets whose coming is not approved. */
  intruders: string[];
  /** Events by their old ids, where their widget has another now. */
  renamed: Map<string, Step>;
  /** The event that an approved change has made impossible here. */
  barred?: string;
}

/**
 * The golden test with the approved differences of the candidate's trace taken in, and no others. A value counts as
 * the one that a finding showed if they agree under `varying`, which also masks what the candidate varies.
 */
export function revise(
  golden: RecordedTest,
  actual: Trace,
  listed: ShownValues,
  rules: Rules,
  varying = rules,
): Revision {
  const blame = new Blame(listed, varying);
  const revision: Omit<Revision, 'test'> = {
    taken: new Set(),
    strays: [],
    arrivals: [],
    places: [],
    intruders: [],
    renamed: new Map(),
  };
  const isApproved = (taken: number, difference: Difference, change?: Change): boolean => {
    const steps = golden.steps.slice(0, taken);
    const owners = blame.ownersOf(steps, difference, change);
    if (owners.length === 0) revision.strays.push({ steps, differences: [difference] });
    if (areApproved(owners)) for (const owner of owners) revision.taken.add(owner);
    if (areApproved(owners)) revision.places.push({ taken, place: difference.place });
    return areApproved(owners);
  };

  const steps: Step[] = [];
  const observations: Observation[] = [];
  let before: { state: State; amended: Amended } | undefined;
  let carry: ((state: State) => Amended) | undefined;
  for (const [taken, expected] of golden.observations.entries()) {
    const [step, shown] = [golden.steps[taken - 1], actual.observations[taken]];
    if (step && before) {
      const moved = stepIn(step, before.state, before.amended);
      const stuck = taken === actual.observations.length ? actual.stuck : undefined;
      const isExcused = (state: State, reason: string): boolean =>
        !isExcuse(reason) &&
        unreachable(golden.steps.slice(0, taken), state, reason).every((one) => isApproved(taken, one));
      if (!moved || (stuck && (isDisabled(moved, before.amended.state) || isExcused(before.state, stuck)))) {
        revision.barred = step.event;
        break;
      }
      if (moved.event !== step.event) revision.renamed.set(step.event, moved);
      steps.push(moved);
    }
    const crashes = shown ? judge(expected, shown, rules).differences.filter(({ kind }) => kind === 'crash') : [];
    const crashesApproved = crashes.map((crash) => isApproved(taken, crash)).every(Boolean);
    if (!shown || isDead(shown) || isDead(expected)) {
      if (shown && crashes.length > 0 && crashesApproved) {
        observations.push(shown);
        break;
      }
      // The candidate did not get here, so what was approved on the way is carried on.
      carry ??= likewise(before?.state ?? [], before?.amended ?? { state: [], indexes: [] });
      before = { state: expected.state, amended: carry(expected.state) };
      observations.push({ ...expected, state: before.amended.state });
      continue;
    }
    const changes = changesBetween(expected.state, shown.state, rules);
    const verdicts = changes.map((change) =>
      isApproved(taken, differenceOf(change, expected.state, shown.state), change),
    );
    for (const [index, change] of changes.entries()) {
      if (change.property !== 'presence' || !change.added) continue;
      if (verdicts[index]) revision.arrivals.push({ taken, widget: change.widget });
      else revision.intruders.push(change.widget.id);
    }
    const amended = verdicts.includes(true)
      ? amend(
          expected.state,
          shown.state,
          changes.filter((_, index) => !verdicts[index]),
        )
      : { state: expected.state, indexes: [...expected.state.keys()] };
    before = { state: expected.state, amended };
    // Masks for random values hold only while the builds draw differently.
    const takesDraws = verdicts.includes(true) && verdicts.every(Boolean) && !rules.masks.some(({ chance }) => chance);
    observations.push({
      ...expected,
      state: amended.state,
      crashes: crashes.length > 0 && crashesApproved ? shown.crashes : expected.crashes,
      draws: takesDraws ? shown.draws : expected.draws,
    });
  }
  const cut = cutShort(golden, steps.length);
  const [row = [], ran = []] = [cut.row, cut.ran].map((items) =>
    renamedRow(items, { ...revision, removed: new Set() }),
  );
  return {
    ...revision,
    strays: distinct(revision.strays),
    arrivals: uniqBy(revision.arrivals, ({ widget }) => widget.id),
    intruders: uniq(revision.intruders),
    test: { ...cut, row, ran, steps, observations },
  };
}

/** Keeps each difference once, with its fewest steps. */
export function distinct(strays: readonly Folded[]): Folded[] {
  return uniqBy(
    strays.toSorted((a, b) => a.steps.length - b.steps.length),
    ({ differences }) => differences.map(keyOf).join(),
  );
}

function isDisabled({ widget = 'page', nth }: Step, state: State): boolean {
  return state[indexOfWidget(state, widget, nth)]?.enabled === 'false';
}

/** The step as it is called in the amended state. Gives nothing where its widget has gone. */
function stepIn(step: Step, state: State, amended: Amended): Step | undefined {
  let moved = step.base ? { ...step, base: stepIn(step.base, state, amended) } : step;
  for (const key of ['widget', 'onto'] as const) {
    const id = step[key];
    const index = id === undefined ? -1 : indexOfWidget(state, id, key === 'widget' ? step.nth : 0);
    const was = state[index];
    if (id === undefined || !was) continue;
    const at = amended.indexes[index] ?? -1;
    const is = amended.state[at];
    if (!is) return undefined;
    const nth = amended.state.slice(0, at).filter((other) => other.id === is.id).length;
    moved = {
      ...moved,
      [key]: is.id,
      ...(key === 'widget' && { nth: nth || undefined }),
      event: renamedEventId(moved.event, was, is),
      label: moved.label.replace(describeWidget(was), () => describeWidget(is)),
    };
  }
  return moved;
}
