import type { Examiner } from '../../replayer/examiner.ts';
import { cutShort } from '../../replayer/prefix.ts';
import { matcherOf } from '../../ripper/guidance.ts';
import type { Guidance } from '../model/config.ts';
import type { Widget } from '../model/state.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { type Checkpoint, digestOf } from './checkpoints.ts';

type Passed = NonNullable<Checkpoint['passed']>;

export function passedOf(examiner: Examiner, tests: readonly RecordedTest[], candidate: string): Passed {
  return { candidate, tests: tests.flatMap((test, index) => (examiner.passed.has(test) ? index : [])) };
}

/** Counts what a stopped run has passed on this very candidate, and gives the tests that are left to examine. */
export function leftToExamine(
  examiner: Examiner,
  tests: readonly RecordedTest[],
  candidate: string,
  passed?: Passed,
): RecordedTest[] {
  if (passed?.candidate === candidate) examiner.passOver(passed.tests.flatMap((index) => tests[index] ?? []));
  return tests.filter((test) => !examiner.examined.has(test));
}

/** A recording's tests, each up to the first event that has been excluded since it was recorded. */
export function withoutExcluded({ tests }: Recording, guidance: Guidance): RecordedTest[] {
  const isExcluded = matcherOf(guidance, 'exclude');
  return tests.map((test) => {
    const first = test.steps.findIndex(({ event }) => isExcluded(event));
    return first < 0 ? test : cutShort(test, first);
  });
}

/** Tells one recording from another. Each widget counts once, however many states hold it. */
export function digestOfTests(tests: readonly RecordedTest[]): string {
  const widgets = new Set<Widget>();
  for (const { observations } of tests)
    for (const { state } of observations) for (const widget of state) widgets.add(widget);
  return digestOf([tests.map(({ steps }) => digestOf(steps.map(({ event }) => event))), [...widgets]]);
}
