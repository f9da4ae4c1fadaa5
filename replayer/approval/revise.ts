import {
  type Amended,
  amend,
  changesBetween,
  differenceOf,
  isDead,
  judge,
  likewise,
  type Rules,
} from '../../oracles/index.ts';
import type { Step } from '../../src/model/action.ts';
import { unique, uniqueBy } from '../../src/model/collections.ts';
import type { Difference } from '../../src/model/finding.ts';
import { describeWidget, indexOfWidget, type Observation, type State, type Widget } from '../../src/model/state.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import { spotOf } from '../causes.ts';
import { cutShort } from '../prefix.ts';
import { areApproved, Blame, type Ruling } from './blame.ts';
import { renamedRow } from './rename.ts';

export interface Revision {
  test: RecordedTest;
  /** The approved findings that showed. */
  taken: Set<Ruling>;
  /** Differences that no finding accounts for. They stay as they were. */
  strays: Difference[];
  /** The steps after which an approved widget first showed. */
  arrivals: { taken: number; widget: Widget }[];
  /** The ids of the widgets whose coming is not approved. */
  intruders: string[];
  /** Events by their old ids, where their widget has another now. */
  renamed: Map<string, Step>;
  /** The event that an approved change has made impossible here. */
  barred?: string;
}

/** The golden test with the approved differences of the candidate's trace taken in, and no others. */
export function revise(golden: RecordedTest, actual: Trace, rulings: readonly Ruling[], rules: Rules): Revision {
  const blame = new Blame(rulings);
  const revision: Omit<Revision, 'test'> = {
    taken: new Set(),
    strays: [],
    arrivals: [],
    intruders: [],
    renamed: new Map(),
  };
  const rule = (taken: number, differences: Difference[]): boolean[] =>
    blame.after(golden.steps.slice(0, taken), differences).map((owners, index) => {
      if (owners.length === 0) revision.strays.push(...differences.slice(index, index + 1));
      if (areApproved(owners)) for (const owner of owners) revision.taken.add(owner);
      return areApproved(owners);
    });

  const steps: Step[] = [];
  const observations: Observation[] = [];
  let before: { state: State; amended: Amended } | undefined;
  let carry: ((state: State) => Amended) | undefined;
  for (const [taken, expected] of golden.observations.entries()) {
    const [step, shown] = [golden.steps[taken - 1], actual.observations[taken]];
    if (step && before) {
      const moved = stepIn(step, before.state, before.amended);
      const isStuckHere = actual.stuck !== undefined && taken === actual.observations.length;
      if (!moved || (isStuckHere && isExcused(step, before.state, before.amended, (one) => rule(taken, [one])[0]))) {
        revision.barred = step.event;
        break;
      }
      if (moved.event !== step.event) revision.renamed.set(step.event, moved);
      steps.push(moved);
    }
    const crashes = shown ? judge(expected, shown, rules).differences.filter(({ kind }) => kind === 'crash') : [];
    const crashesApproved = rule(taken, crashes).every(Boolean);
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
    const verdicts = rule(
      taken,
      changes.map((change) => differenceOf(change, expected.state, shown.state)),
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
    observations.push({
      state: amended.state,
      crashes: crashes.length > 0 && crashesApproved ? shown.crashes : expected.crashes,
      draws: verdicts.includes(true) && verdicts.every(Boolean) ? shown.draws : expected.draws,
    });
  }
  const cut = cutShort(golden, steps.length);
  const [row = [], ran = []] = [cut.row, cut.ran].map((items) =>
    renamedRow(items, { ...revision, removed: new Set() }),
  );
  return {
    ...revision,
    strays: uniqueBy(revision.strays, spotOf),
    arrivals: uniqueBy(revision.arrivals, ({ widget }) => widget.id),
    intruders: unique(revision.intruders),
    test: { ...cut, row, ran, steps, observations },
  };
}

/** Whether it is approved that the candidate cannot take the step. */
function isExcused(
  step: Step,
  state: State,
  amended: Amended,
  isApproved: (difference: Difference) => boolean | undefined,
): boolean {
  const index = indexOfWidget(state, step.widget ?? 'page', step.nth);
  const widget = state[index];
  if (!widget) return false;
  const now = amended.state[amended.indexes[index] ?? -1];
  if (now?.enabled === 'false') return true;
  const { place } = widget;
  return (
    isApproved({
      kind: 'unreachable',
      widget: describeWidget(widget),
      place,
      property: 'step',
      expected: step.label,
    }) === true
  );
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
      event: moved.event.replace(id, () => is.id),
      label: moved.label.replace(describeWidget(was), () => describeWidget(is)),
    };
  }
  return moved;
}
