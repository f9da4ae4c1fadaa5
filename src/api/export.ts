import type { Assertion } from '../../replayer/evidence/assertions.ts';
import { planSpec } from '../../replayer/evidence/spec-plan.ts';
import { otherSeedFor } from '../../replayer/triage/trials.ts';
import type { Options } from '../config/options.ts';
import { uniqueBy } from '../model/collections.ts';
import type { SpecPlan } from '../model/spec-plan.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { startOf } from './run/artifacts.ts';
import { withoutExcluded } from './run/exclusion.ts';
import { Job } from './run/job.ts';

const EXPECTATIONS_A_STEP = 2;

export interface PlannedSpec {
  specPlans: SpecPlan[];
  /** The start page, relative to `baseURL`. */
  start: string;
  /** How many tests the build could not take to their end, or the budget did not reach. */
  leftOut: number;
}

/** Takes a recording's tests on the golden build, to learn how a spec finds each widget. */
export async function planSpecs(golden: string, recording: Recording, options: Options): Promise<PlannedSpec> {
  await using job = await Job.replaying(recording, options);
  const { workers, noise: rules, budget } = job;
  const build = await job.open(golden);
  rules.wakeDormant();
  const tests = uniqueBy(withoutExcluded(recording, job.config), ({ steps }) => JSON.stringify(steps));
  const choose = (assertions: Assertion[]): { assertions: Assertion[]; most: number } => ({
    assertions,
    most: EXPECTATIONS_A_STEP,
  });
  let done = 0;
  const specPlanOf = async (expected: RecordedTest): Promise<SpecPlan | undefined> => {
    const manner = { onShow: true, seed: otherSeedFor(expected), replies: expected.replies, budget };
    const specPlan = await workers.run(build, manner, async (session) => {
      const specSteps = await planSpec(session, { expected, rules, isGolden: true, choose });
      return session.ended ? undefined : specSteps;
    });
    job.report('export', ++done, tests.length - done);
    return specPlan;
  };
  const specPlans = (await Promise.all(tests.map(specPlanOf))).filter((specPlan) => specPlan !== undefined);
  await workers.servers.leaveClean();
  return { specPlans, start: startOf([build]), leftOut: tests.length - specPlans.length };
}
