import type { Build } from '../src/browser/build.ts';
import type { Workers } from '../src/browser/workers.ts';
import type { Trace } from '../src/model/suite.ts';
import type { Noise } from './noise.ts';
import { play } from './play.ts';
import type { ServerState } from './server-state.ts';
import { otherSeedFor } from './trials.ts';

/** Learns noise for a replay that has no golden build to ask, by running again the tests that show something new. */
export async function sampleNoise(
  tests: readonly Trace[],
  workers: Workers,
  golden: Build,
  noise: Noise,
  serverState?: ServerState,
): Promise<void> {
  const rerun = (test: Trace, seed?: number): Promise<Trace> =>
    workers.run(golden, { seed, replies: test.replies }, (session) => play(session, test.steps, test));
  const runs = tests
    .filter((test) => noise.showsNews(test))
    .map(async (test) => ({
      test,
      again: await rerun(test),
      reseeded: otherSeedFor(test) ? await rerun(test, otherSeedFor(test)) : undefined,
    }));
  for (const { test, again, reseeded } of await Promise.all(runs)) {
    await serverState?.checkRerun(test, again);
    noise.learn(test, again);
    if (reseeded) noise.learnDormant(test, reseeded);
  }
  for (const test of tests) noise.learnClock(test);
}
