import { keyOfStep, type Step } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import { GuiripError } from '../../src/model/errors.ts';
import type { Finding } from '../../src/model/finding.ts';
import { familyOf } from '../../src/model/state.ts';
import type { RecordedTest, Recording, Snapshot, Trace } from '../../src/model/suite.ts';
import { itemsAt, matchAnywhere } from '../align/sequences.ts';
import { judge } from '../checks/judge.ts';
import { drawAlike } from '../masks/chance.ts';
import type { Rules } from '../rules.ts';
import { findingOf } from './finding.ts';

/** One finding for each family of place that differs. */
export function diffSnapshots(a: Snapshot, b: Snapshot, rules: Rules): Finding[] {
  const { differences } = judge(a.observation, b.observation, withMasksOf(a, b, rules));
  return [...groupBy(differences, familyOf).values()].map((family) => findingOf([], family));
}

/** The tests that both recordings have, each with its counterpart. */
export function commonTests(a: Recording, b: Recording): [RecordedTest, RecordedTest][] {
  const rowsOf = ({ tests }: Recording): string[] =>
    tests.map(({ row, steps }) => JSON.stringify(row.length > 0 ? row : steps.map(keyOfStep)));
  return itemsAt<RecordedTest>({ left: a.tests, right: b.tests }, matchAnywhere(rowsOf(a), rowsOf(b)));
}

/** Each common test as the run of two builds, with the rules that hold for it. */
export function trialsOf(a: Recording, b: Recording, rules: Rules): { expected: Trace; actual: Trace; rules: Rules }[] {
  const pairs = commonTests(a, b);
  if (pairs.length === 0)
    throw new GuiripError('bad-file', 'The two recordings have no test in common. Record both from the same suite.');
  const masked = withMasksOf(a, b, rules);
  const seeded = { ...masked, masks: masked.masks.filter(({ chance }) => !chance) };
  return pairs.map(([first, second]) => ({
    ...upToParting(first, second),
    rules: a.seed === b.seed && drawAlike(first.observations, second) ? seeded : masked,
  }));
}

function withMasksOf(a: Pick<Snapshot, 'masks'>, b: Pick<Snapshot, 'masks'>, rules: Rules): Rules {
  return { ...rules, masks: [...rules.masks, ...a.masks, ...b.masks] };
}

/** Where the recordings take different steps, the second is stuck on the step that only one of them takes. */
function upToParting(first: Trace, second: Trace): { expected: Trace; actual: Trace } {
  const taken = first.observations.findIndex(
    (_, index) => keyOfStep(stepTaken(first, index)) !== keyOfStep(stepTaken(second, index)),
  );
  const [ours, theirs] = [stepTaken(first, taken), stepTaken(second, taken)];
  const step = ours ?? theirs;
  if (!step) return { expected: first, actual: { ...second, stuck: undefined } };
  const steps = first.steps.slice(0, taken);
  const stuck = ours
    ? (!theirs && second.stuck) || 'is not taken in the second recording'
    : 'is not taken in the first recording';
  return {
    expected: { steps: [...steps, step], observations: first.observations.slice(0, taken + (ours ? 2 : 1)) },
    actual: { steps, observations: second.observations.slice(0, taken + 1), stuck },
  };
}

function stepTaken({ steps, observations }: Trace, index: number): Step | undefined {
  return observations[index + 1] && steps[index];
}
