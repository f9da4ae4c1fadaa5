import pLimit from 'p-limit';
import type { Build } from '../browser/build.ts';
import { Codebase, type Measured, Pool, TestBench } from '../faults/index.ts';
import { GuiripError } from '../model/errors.ts';
import type { Options } from '../model/options.ts';
import type { RecordedTest } from '../model/suite.ts';
import type { Job } from './job.ts';

export interface SeedingOptions extends Options {
  /** Globs that pick the scripts to mutate, by their URL paths or their original ones. */
  scripts?: string[];
  /** Builds with faults that were seeded by hand. */
  seeded?: string[];
}

export function benchFor({ workers, noise }: Job, build: Build, { scripts = [] }: SeedingOptions): TestBench {
  return new TestBench(
    workers,
    build,
    noise,
    new Codebase(
      build.sites.map(({ origin }) => origin),
      scripts,
    ),
  );
}

/** Measures the tests. Refuses an app in which they meet no fault to find. */
export async function measuredPool(
  job: Job,
  bench: TestBench,
  tests: readonly RecordedTest[],
  { seeded = [] }: SeedingOptions,
): Promise<Pool> {
  let done = 0;
  const measure = async (test: RecordedTest): Promise<Measured> => {
    if (job.budget.spent)
      throw new GuiripError(
        'not-enough-tested',
        `The budget ran out after ${done} of ${tests.length} tests were measured. Give a larger --budget, or a smaller suite; "guirip reduce" makes one.`,
      );
    const measured = await bench.measure(test);
    job.report('measure', ++done, tests.length - done);
    return measured;
  };
  const pool = new Pool(await pLimit(job.workers.count).map(tests, measure));
  if (seeded.length > 0 || bench.codebase.mutants().length > 0) return pool;
  const seen = bench.codebase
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
