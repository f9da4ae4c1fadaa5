import type { Learned } from '../../browser/learned.ts';
import type { Rewriter } from '../../browser/network/rewriting.ts';
import type { Runner, RunOptions, Test } from '../../browser/runner.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { Config } from '../../config/schema.ts';
import type { Budget } from '../../model/budget.ts';
import { getOrCreate } from '../../model/collections.ts';
import type { Excludes } from '../../safety/excludes.ts';

/** Runs each build's tests with the probes that it has at the time. */
export class ProbedRunner implements Runner {
  readonly rewriters = new Map<Build, Rewriter>();
  readonly config: Config;
  readonly excludes: Excludes;
  readonly learned: Learned;
  private readonly ran = new Map<Build, Set<number>>();

  constructor(private readonly inner: Runner) {
    this.config = inner.config;
    this.excludes = inner.excludes;
    this.learned = inner.learned;
  }

  run<T>(build: Build, options: RunOptions & { budget: Budget }, test: Test<T>): Promise<T | undefined>;
  run<T>(build: Build, options: RunOptions, test: Test<T>): Promise<T>;
  run<T>(build: Build, options: RunOptions, test: Test<T>): Promise<T> {
    return this.inner.run(build, { ...options, rewriter: this.rewriters.get(build) }, async (session) => {
      const result = await test(session);
      for (const { probes = [] } of session.views) for (const probe of probes) this.probesRunOn(build).add(probe);
      return result;
    });
  }

  hasWritten(build: Build): boolean {
    return this.inner.hasWritten(build);
  }

  probesRunOn(build: Build): Set<number> {
    return getOrCreate(this.ran, build, () => new Set<number>());
  }
}
