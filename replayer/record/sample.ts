import type { Runner } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Trace } from '../../src/model/suite.ts';
import { otherSeedFor } from '../triage/trials.ts';
import { NoiseLearner } from './late-changes.ts';
import type { Noise } from './noise.ts';
import { play } from './play.ts';
import type { ServerState } from './server-state.ts';
import { hadTransientError } from './transient-errors.ts';

/** Learns noise for a replay that has no golden build to ask, by running again the tests that show something new. */
export async function sampleNoise(
  tests: readonly Trace[],
  runner: Runner,
  golden: Build,
  noise: Noise,
  serverState?: ServerState,
): Promise<void> {
  const rerun = (test: Trace, seed?: number): Promise<Trace> =>
    runner.run(golden, { seed, replies: test.replies }, (session) => play(session, test.steps, test));
  const sample = async (test: Trace): Promise<{ base: Trace; again: Trace; reseeded?: Trace }> => {
    const second = await rerun(test);
    return {
      base: hadTransientError(test, second) ? await rerun(test) : test,
      again: hadTransientError(second, test) ? await rerun(test) : second,
      reseeded: otherSeedFor(test) ? await rerun(test, otherSeedFor(test)) : undefined,
    };
  };
  const taken = new Set<Trace>();
  const news = (): Trace[] => tests.filter((test) => noise.showsNews(test) && !taken.has(test));
  // What is learned in one round may show that more tests are needed.
  for (let round = news(); round.length > 0; round = news()) {
    for (const test of round) taken.add(test);
    for (const { base, again, reseeded } of await Promise.all(round.map(sample))) {
      await serverState?.checkRerun(base, again);
      await new NoiseLearner(runner, golden, noise).learn(base, again);
      if (reseeded) noise.learnDormant(base, reseeded);
    }
  }
  for (const test of tests) {
    noise.learnClock(test);
    noise.learnAges(test);
  }
}

/** Learns which values are random. Two builds that drew alike have not shown that, and a later one may not. */
export async function sampleChance(
  tests: readonly Trace[],
  runner: Runner,
  golden: Build,
  noise: Noise,
  budget: Budget,
): Promise<void> {
  const runs = tests
    .filter((test) => otherSeedFor(test) && noise.showsNews(test))
    .map(async (test) => {
      const options = { seed: otherSeedFor(test), replies: test.replies, budget };
      return { test, reseeded: await runner.run(golden, options, (session) => play(session, test.steps, test)) };
    });
  for (const { test, reseeded } of await Promise.all(runs)) if (reseeded) noise.learnDormant(test, reseeded);
}
