import type { Options } from '../config/options.ts';
import type { Model } from '../model/gui.ts';
import { Job } from './run/job.ts';

/** Drives the live GUI and builds its event-flow graph. */
export async function rip(target: string, options: Options = {}): Promise<Model> {
  await using job = await Job.start(options);
  const build = await job.open(target);
  await job.resume('rip', await job.versionOf(build, { learn: true }), build);
  const explorer = await job.rip(build, job.budget);
  await job.workers.servers.leaveClean();
  return explorer.model();
}
