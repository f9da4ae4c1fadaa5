import { commonTests } from '../../oracles/causes/diff.ts';
import type { Recording, Snapshot } from '../model/suite.ts';

/** How many tests of two recordings are compared, and how many are in only one of them. */
export function overlapOf(
  a: Snapshot | Recording,
  b: Snapshot | Recording,
): { tests: number; leftOut: number } | undefined {
  if (!('tests' in a && 'tests' in b)) return undefined;
  const tests = commonTests(a, b).length;
  return { tests, leftOut: a.tests.length + b.tests.length - 2 * tests };
}
