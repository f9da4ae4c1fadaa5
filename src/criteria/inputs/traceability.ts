import { getOrCreate } from '../../model/collections.ts';
import type { RequirementTrace, TreeTest } from '../../model/partitions.ts';

/**
 * The traceability matrix: the listed requirements, then any other that a test names.
 * `passed` has the result of each test in turn, and nothing for one that did not run.
 */
export function traceability(
  requirements: Readonly<Record<string, string>>,
  tests: readonly Pick<TreeTest, 'requirements'>[],
  passed: readonly (boolean | undefined)[] = [],
): RequirementTrace[] {
  const texts = new Map(Object.entries(requirements));
  const testsOf = new Map(Array.from(texts.keys(), (id): [string, number[]] => [id, []]));
  for (const [index, test] of tests.entries())
    for (const id of test.requirements) getOrCreate(testsOf, id, (): number[] => []).push(index + 1);
  return Array.from(
    testsOf,
    ([requirement, numbers]): RequirementTrace => ({
      requirement,
      text: texts.get(requirement) ?? '',
      tests: numbers,
      result: resultOf(numbers.map((number): boolean | undefined => passed[number - 1])),
    }),
  );
}

function resultOf(passed: readonly (boolean | undefined)[]): RequirementTrace['result'] {
  if (passed.length === 0) return 'no-test';
  if (passed.includes(false)) return 'failed';
  return passed.includes(undefined) ? 'not-run' : 'passed';
}
