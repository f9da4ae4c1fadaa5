import { existsSync, statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { chunk, uniqBy } from 'es-toolkit/array';
import type { Assertion } from '../../replayer/evidence/assertions.ts';
import { planSpec } from '../../replayer/evidence/spec-plan.ts';
import { otherSeedFor } from '../../replayer/triage/trials.ts';
import type { Options } from '../config/options.ts';
import { GuiripError } from '../model/errors.ts';
import type { SpecPlan } from '../model/spec-plan.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { suiteSpec } from '../report/spec/file.ts';
import { writeAtomically } from '../store/disk.ts';
import { DEFAULT_OUT, pathsIn, SPEC_IN_OUT } from '../store/paths.ts';
import { readRecording } from '../store/recording-reader.ts';
import { lastBuild } from './folder/last-run.ts';
import { requireMark } from './folder/marks.ts';
import { withoutExcluded } from './run/exclusion.ts';
import { Job } from './run/job.ts';
import { configOf, optionsAsStored } from './run/settings.ts';
import { startOf } from './run/start-page.ts';

const EXPECTATIONS_A_STEP = 2;
const TESTS_A_FILE = 50;
const OWN_FILE = /^suite-\d+\.spec\.ts$/i;

export interface ExportOptions extends Options {
  /** The tests to export (default: the recording in `out`). */
  recording?: Recording;
  /** The folder for the specs (default: `specs` in `out`). */
  to?: string;
}

export interface ExportedSpecs {
  folder: string;
  /** The files' paths. */
  specs: string[];
  stats: { tests: number; leftOut: number };
}

interface PlannedSpecs {
  specPlans: SpecPlan[];
  /** The start page, relative to `baseURL`. */
  start: string;
  /** How many tests the build could not take to their end, or the budget did not reach. */
  leftOut: number;
}

/** Writes recorded tests as Playwright specs. Each locator is tried on `golden`, by default the last recorded build. */
export async function exportSpecs(golden: string | undefined, options: ExportOptions = {}): Promise<ExportedSpecs> {
  options.signal?.throwIfAborted();
  const { out = DEFAULT_OUT, to } = options;
  const recording = options.recording ?? (await readRecording(pathsIn(out).recording));
  const target = golden ?? (await lastBuild(out, 'recorded', 'Name it: guirip export <golden>'));
  const folder = to ?? join(out, 'specs');
  const earlier = await specsIn(folder);
  const { specPlans, start, leftOut } = await planSpecs(target, recording, options);
  if (specPlans.length === 0)
    throw new GuiripError(
      'not-enough-tested',
      'No test ran to its end. Give the build that was recorded, or a larger --budget.',
    );

  for (const path of earlier) await rm(path);
  const specs: string[] = [];
  for (const some of chunk(specPlans, TESTS_A_FILE)) {
    const path = join(folder, `suite-${specs.length + 1}${to === undefined ? SPEC_IN_OUT : '.spec.ts'}`);
    await writeAtomically(path, suiteSpec(some, { config: configOf(optionsAsStored(options, recording)), start }));
    specs.push(path);
  }
  return { folder, specs, stats: { tests: specPlans.length, leftOut } };
}

/** The files of an earlier export. Throws if a file of the user's has such a name. */
async function specsIn(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  if (!statSync(folder).isDirectory())
    throw new GuiripError('bad-option', `"${folder}" is a file. Give --to a folder for the specs.`);
  const paths = (await readdir(folder)).filter((name) => OWN_FILE.test(name)).map((name) => join(folder, name));
  for (const path of paths) await requireMark(path, 'spec');
  return paths;
}

/** Takes a recording's tests on the golden build, to learn how a spec finds each widget. */
export async function planSpecs(golden: string, recording: Recording, options: Options): Promise<PlannedSpecs> {
  await using job = await Job.replaying(recording, options);
  const { workers, noise: rules, budget } = job;
  const build = await job.open(golden);
  rules.wakeDormant();
  const tests = uniqBy(withoutExcluded(recording, job.config), ({ steps }) => JSON.stringify(steps));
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
