import { Job } from './job.ts';
import type { Model } from './model/gui.ts';
import type { Options } from './model/options.ts';

/** Drives the live GUI and builds its event-flow graph. */
export async function rip(target: string, options: Options = {}): Promise<Model> {
  await using job = await Job.start(options);
  const explorer = await job.rip(await job.open(target), job.budget);
  return explorer.model();
}
