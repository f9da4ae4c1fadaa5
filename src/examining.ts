import type { Examiner } from '../replayer/examiner.ts';
import type { Checkpoint } from './checkpoints.ts';
import type { RecordedTest } from './model/suite.ts';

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
  return tests.filter((test) => !examiner.passed.has(test));
}
