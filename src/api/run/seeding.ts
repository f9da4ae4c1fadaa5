import pLimit from 'p-limit';
import type { Build } from '../../browser/targets/build.ts';
import type { Options } from '../../config/options.ts';
import { Codebase, type MeasuredTest, MutantPool, MutantRunner } from '../../faults/index.ts';
import { GuiripError } from '../../model/errors.ts';
import type { RecordedTest } from '../../model/suite.ts';
import type { Job } from './job.ts';

export interface SeedingOptions extends Options {
  /** Globs that pick the scripts to mutate, by their URL paths or their original ones. */
  scripts?: string[];
  /** Builds with faults that were seeded by hand. */
  seeded?: string[];
}

export function mutantRunnerFor({ workers, noise }: Job, build: Build, { scripts = [] }: SeedingOptions): MutantRunner {
  return new MutantRunner(
    workers,
    build,
    noise,
    new Codebase(
      build.instances.map(({ origin }) => origin),
      scripts,
    ),
  );
}

/** Measures the tests. Refuses an app in which they meet no fault to find. */
export async function measuredPool(
  job: Job,
  runner: MutantRunner,
  tests: readonly RecordedTest[],
  options: SeedingOptions,
): Promise<MutantPool> {
  let done = 0;
  const measure = async (test: RecordedTest): Promise<MeasuredTest> => {
    if (job.budget.spent)
      throw new GuiripError(
        'not-enough-tested',
        `The budget ran out after ${done} of ${tests.length} tests were measured. Give a larger --budget, or a smaller suite; "guirip reduce" makes one.`,
      );
    const measured = await runner.measure(test);
    job.report('measure', ++done, tests.length - done);
    return measured;
  };
  const pool = new MutantPool(await pLimit(job.workers.count).map(tests, measure));
  requireFaults(runner.codebase, options);
  return pool;
}

export function requireFaults(codebase: Codebase, { seeded = [] }: SeedingOptions): void {
  if (seeded.length > 0 || codebase.instrumented().some(({ mutants }) => mutants.length > 0)) return;
  const seen = codebase
    .all()
    .map(
      (script) =>
        `\n  /${script.path} (${script.status === 'left-out' ? script.reason.replace('-', ' ') : script.status})`,
    );
  throw new GuiripError(
    'bad-option',
    `There is nothing to mutate. ${seen.length > 0 ? `Pick among these scripts with --include:${seen.join('')}` : 'The app loads no script; give builds of your own with --seeded.'}`,
  );
}
