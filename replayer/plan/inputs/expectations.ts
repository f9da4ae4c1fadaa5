import { describeDifference, type Prediction, predict } from '../../../oracles/index.ts';
import type { GivenValues } from '../../../src/config/given-values.ts';
import { traceability } from '../../../src/criteria/inputs/index.ts';
import type { Step } from '../../../src/model/action.ts';
import type { Oracle } from '../../../src/model/finding.ts';
import type { FormSpec, Traceability } from '../../../src/model/form-spec.ts';
import type { TreeTest } from '../../../src/model/partitions.ts';
import type { Trial } from '../../triage/causes.ts';

/** The results that the user's tables and simulators expect, and how the tests of their trees have fared. */
export class Expectations {
  /** For each test that has run, what was wrong in it. */
  private readonly failures = new Map<TreeTest, string[]>();

  constructor(
    private readonly formSpecs: readonly FormSpec[],
    private readonly given: GivenValues,
  ) {}

  /** For the state after these steps. */
  oraclesFor(steps: readonly Step[]): Oracle[] {
    return this.predictions(steps).flatMap(({ oracle }) => oracle ?? []);
  }

  /** A path that expects nothing of its own is held to the golden build, by `compare`. */
  note({ expected, actual }: Trial, compare: Oracle): void {
    for (const [index, { expects }] of expected.steps.entries()) {
      if (!expects) continue;
      const [golden, shown] = [expected.observations[index + 1], actual.observations[index + 1]];
      for (const { tests, oracle = compare } of this.predictions(expected.steps.slice(0, index + 1))) {
        const wrong = golden && shown ? oracle(shown, golden).map(describeDifference) : ['it could not be sent'];
        for (const test of tests) if (!this.failures.get(test)?.length) this.failures.set(test, wrong);
      }
    }
  }

  traceability(): Traceability | undefined {
    const tests = this.formSpecs.flatMap((formSpec) => formSpec.tests);
    const texts = Object.fromEntries(this.formSpecs.flatMap(({ requirements }) => Object.entries(requirements)));
    if (tests.length + Object.keys(texts).length === 0) return undefined;
    const passed = tests.map((test) => this.failures.get(test)).map((wrong) => wrong && wrong.length === 0);
    return {
      requirements: traceability(texts, tests, passed),
      tests: tests.map((test, index) => ({
        inputs: test.row,
        expected: test.expect,
        failures: this.failures.get(test) ?? [],
        result: passed[index] === undefined ? 'not-run' : passed[index] ? 'passed' : 'failed',
      })),
    };
  }

  private predictions(steps: readonly Step[]): Prediction[] {
    return this.formSpecs.flatMap((one) => predict(one, steps, (block) => this.given.typed(block)) ?? []);
  }
}
