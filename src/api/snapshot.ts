import type { Options } from '../config/options.ts';
import { settingsToStore } from '../config/stored-settings.ts';
import type { Snapshot, Trace } from '../model/suite.ts';
import { writeSnapshot } from '../store/snapshot.ts';
import type { Call } from './run/call.ts';
import { runCall } from './run/call.ts';
import { Job } from './run/job.ts';

/** Takes the state after loading, with masks for what differs from one load to the next. */
export function snapshot(target: string, options: Options = {}): Promise<Snapshot> {
  return runCall('snapshot', options, async (call) => {
    const taken = await takeSnapshot(target, options, call);
    if (call.out) await writeSnapshot(call.out.paths.snapshot, taken);
    return taken;
  });
}

async function takeSnapshot(target: string, options: Options, call: Call): Promise<Snapshot> {
  await using job = await Job.start(options, call);
  const build = await job.open(target);
  const load = (): Promise<Trace> => job.workers.run(build, { learn: true }, async (session) => session.trace());
  // The first load only finds the polls and streams.
  await load();
  const { session, picture } = await job.workers.run(build, { onShow: true }, async (loaded) => {
    const drawn = [...loaded.view.observation.state.keys()].slice(1);
    return { session: loaded, picture: await loaded.inspector.shoot(drawn, 'page') };
  });
  for (const again of await Promise.all([load(), load()])) job.noise.learn(session.trace(), again);
  job.noise.learnClock(session.trace());
  job.noise.learnAges(session.trace());
  return {
    settings: { ...settingsToStore(job.config), fonts: job.workers.shared.fonts },
    masks: [...job.noise.masks],
    observation: session.view.observation,
    picture,
  };
}
