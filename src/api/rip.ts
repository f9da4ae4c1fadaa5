import type { Options } from '../config/options.ts';
import type { Model } from '../model/gui.ts';
import { saveModel } from './folder/stored.ts';
import type { Call } from './run/call.ts';
import { runCall } from './run/call.ts';
import { Job } from './run/job.ts';
import { ripped } from './run/ripping.ts';

/** Drives the live GUI and builds its event-flow graph. */
export function rip(target: string, options: Options = {}): Promise<Model> {
  return runCall('rip', options, async (call) => {
    const model = await ripBuild(target, options, call);
    if (call.out) await saveModel(call.out, model);
    return model;
  });
}

async function ripBuild(target: string, options: Options, call: Call): Promise<Model> {
  await using job = await Job.start(options, call);
  const build = await job.open(target);
  await job.resume('rip', await job.versions.of(build, { learn: true }), build);
  const explorer = await ripped(job, build, job.budget);
  await job.workers.servers.leaveClean();
  return explorer.model();
}
