import type { Options, ReportOptions } from '../index.ts';
import { type Builds, GuiripError } from '../light.ts';
import type { Flags } from './flags.ts';
import { runJob } from './run-job.ts';

type JobOptions = Options & ReportOptions;

/** Runs a job on the builds that were given. With none, it is the working tree and its base, which run for that long. */
export async function runOnBuilds<T>(
  given: Builds | undefined,
  { base }: Flags,
  options: Options,
  job: (builds: Builds, controls: JobOptions) => Promise<T>,
): Promise<{ outcome: T; builds: Builds }> {
  if (given && base !== undefined)
    throw new GuiripError('bad-option', '--base is for comparing the working tree. Leave it out, or the builds.');
  const { startBuilds } = await import('../index.ts');
  return runJob(async (controls) => {
    if (given) return { outcome: await job(given, controls), builds: given };
    await using started = await startBuilds({ ...options, ...controls, base });
    return { outcome: await job(started, { ...controls, started }), builds: started };
  });
}
