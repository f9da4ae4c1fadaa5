import { keyOfStep, type Step } from '../src/model/action.ts';
import { groupBy } from '../src/model/collections.ts';
import { GuiripError } from '../src/model/errors.ts';
import type { Difference, Finding } from '../src/model/finding.ts';
import { EFFECT_ROLES, familyOf } from '../src/model/state.ts';
import type { RecordedTest, Recording, Snapshot, Trace } from '../src/model/suite.ts';
import { itemsAt, matchAnywhere } from './align/sequences.ts';
import { findingOf } from './finding.ts';
import { judge, keyOfDifference } from './judge.ts';
import { drawAlike } from './noise/chance.ts';
import type { Rules } from './rules.ts';
import { patternOf } from './text/tokens.ts';

/** What differed after some steps. */
interface Sighting {
  steps: readonly Step[];
  differences: Difference[];
}

/** A difference in one of these is reason enough for a recording to take other steps. */
const BARS_THE_WAY = new Set(['presence', 'name', 'role', 'enabled']);

/** One finding for each family of place that differs. */
export function diffSnapshots(a: Snapshot, b: Snapshot, rules: Rules): Finding[] {
  const { differences } = judge(a.observation, b.observation, withMasksOf(a, b, rules));
  return [...groupBy(differences, familyOf).values()].map((family) => findingOf([], family));
}

/** The tests that both recordings have, each with its counterpart. */
export function commonTests(a: Recording, b: Recording): [RecordedTest, RecordedTest][] {
  const rowsOf = ({ tests }: Recording): string[] => tests.map(({ row }) => JSON.stringify(row));
  return itemsAt<RecordedTest>({ left: a.tests, right: b.tests }, matchAnywhere(rowsOf(a), rowsOf(b)));
}

/** Reports each difference once, with the shortest recorded steps that show it. */
export function diffRecordings(a: Recording, b: Recording, rules: Rules): Finding[] {
  const pairs = commonTests(a, b);
  if (pairs.length === 0)
    throw new GuiripError('bad-file', 'The two recordings have no test in common. Record both from the same suite.');
  const masked = withMasksOf(a, b, rules);
  const seeded = { ...masked, masks: masked.masks.filter(({ chance }) => !chance) };
  const sightings = pairs.flatMap(([first, second]) =>
    sightingsIn(first, second, a.seed === b.seed && drawAlike(first.observations, second) ? seeded : masked),
  );

  const reported = new Set<string>();
  const findings: Finding[] = [];
  for (const { steps, differences } of sightings.sort((one, other) => one.steps.length - other.steps.length)) {
    const fresh = differences.filter((difference) => !reported.has(causeOf(difference)));
    for (const difference of fresh) reported.add(causeOf(difference));
    if (fresh.length > 0) findings.push(findingOf(steps, fresh));
  }
  return findings;
}

function withMasksOf(a: Pick<Snapshot, 'masks'>, b: Pick<Snapshot, 'masks'>, rules: Rules): Rules {
  return { ...rules, masks: [...rules.masks, ...a.masks, ...b.masks] };
}

/** All requests share one place, but one of them must not hide another. */
function causeOf(difference: Difference): string {
  const isEffect = EFFECT_ROLES.some((role) => role === difference.place);
  return keyOfDifference(difference) + (isEffect ? patternOf(difference.widget) : '');
}

function sightingsIn(first: Trace, second: Trace, rules: Rules): Sighting[] {
  const sightings: Sighting[] = [];
  for (const [taken, expected] of first.observations.entries()) {
    const actual = second.observations[taken];
    if (!actual) break;
    sightings.push({ steps: first.steps.slice(0, taken), differences: judge(expected, actual, rules).differences });
    const [ours, theirs] = [stepTaken(first, taken), stepTaken(second, taken)];
    if (keyOfStep(ours) === keyOfStep(theirs)) continue;
    const step = ours ?? theirs;
    if (step && !explainsParting(sightings)) {
      const reason = ours
        ? (!theirs && second.stuck) || 'is not taken in the second recording'
        : 'is not taken in the first recording';
      sightings.push({ steps: [...first.steps.slice(0, taken), step], differences: [unreachable(step, reason)] });
    }
    break;
  }
  return sightings;
}

function stepTaken({ steps, observations }: Trace, index: number): Step | undefined {
  return observations[index + 1] && steps[index];
}

/** A text or style that has differed since the load is on every page, and explains nothing. */
function explainsParting(sightings: Sighting[]): boolean {
  const sinceLoad = new Set(sightings[0]?.differences.map(causeOf));
  return (sightings.at(-1)?.differences ?? []).some(
    (difference) => BARS_THE_WAY.has(difference.property) || !sinceLoad.has(causeOf(difference)),
  );
}

function unreachable({ widget = 'page', event, label }: Step, reason: string): Difference {
  return { kind: 'unreachable', widget, place: event, property: 'step', expected: label, actual: reason };
}
