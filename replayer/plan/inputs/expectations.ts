import { describeDifference, type Prediction, predict, type SourceCheck } from '../../../oracles/index.ts';
import type { GivenValues } from '../../../src/config/given-values.ts';
import { traceability } from '../../../src/criteria/inputs/index.ts';
import type { Step } from '../../../src/model/action.ts';
import type { Oracle } from '../../../src/model/finding.ts';
import type { FormSpec, Traceability } from '../../../src/model/form-spec.ts';
import type { TreeTest } from '../../../src/model/partitions.ts';
import { placeOfSource, type ResultSource } from '../../../src/model/result-source.ts';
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

  /** What is read outside the page after these steps, and whether that takes in every source of their form. */
  sourceChecksFor(steps: readonly Step[]): { checks: SourceCheck[]; isWhole: boolean } {
    const checks = this.predictions(steps).flatMap((prediction) => prediction.checks);
    const isRead = (source: ResultSource): boolean => checks.some((check) => check.source === source);
    return { checks, isWhole: this.formSpecs.every(({ sources }) => sources.every(isRead) || !sources.some(isRead)) };
  }

  /** A path that expects nothing of its own is held to the golden build, by `compare`. */
  note({ expected, actual }: Trial, compare: Oracle): void {
    for (const [index, { expects }] of expected.steps.entries()) {
      if (!expects) continue;
      const [golden, shown] = [expected.observations[index + 1], actual.observations[index + 1]];
      for (const { tests, checks, oracle = compare } of this.predictions(expected.steps.slice(0, index + 1))) {
        const wrong = golden && shown ? oracle(shown, golden).map(describeDifference) : ['it could not be sent'];
        const isUnread = checks.some(({ source }) => shown?.results?.[placeOfSource(source)] === undefined);
        if (isUnread && wrong.length === 0) continue;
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
