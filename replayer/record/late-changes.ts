import { lateChangesAfter } from '../../src/browser/learned.ts';
import type { Runner, RunOptions } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import { LOAD } from '../../src/model/action.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import type { TestStore } from '../../src/store/test-store.ts';
import type { Noise } from './noise.ts';
import { play } from './play.ts';
import { cutShort } from './prefix.ts';

/** Learns noise from the golden build. A value that varies only because it was read too soon is waited for instead. */
export class NoiseLearner {
  constructor(
    private readonly runner: Runner,
    private readonly golden: Build,
    private readonly noise: Noise,
  ) {}

  /** From two runs of the same steps. */
  async learn(first: Trace, second: Trace): Promise<void> {
    const news = this.noise.unmaskedSteps(first, second);
    if (news.length === 0) return;
    const events = [LOAD, ...second.steps.map(({ event }) => event)];
    const rerun = (options: RunOptions, steps = second.steps): Promise<Trace> =>
      this.runner.run(this.golden, { ...options, replies: second.replies }, (session) => play(session, steps, second));
    // A late change may land in the next step.
    const suspects = news.flatMap((taken) => events.slice(Math.max(0, taken - 1), taken + 1));
    const unwatched = new Set(suspects.filter((event) => !this.noise.watched.has(event)));
    if (unwatched.size > 0) await rerun({ lingersAfter: unwatched, learn: true }, second.steps.slice(0, news.at(-1)));
    for (const event of unwatched) this.noise.watched.add(event);
    if (hasLateChanges(second, this.runner)) this.noise.learn(await rerun({}), await rerun({}));
    else this.noise.learn(first, second);
  }
}

function hasLateChanges({ steps }: Trace, { learned }: Runner): boolean {
  return [LOAD, ...steps.map(({ event }) => event)].some((event) => learned.background.has(lateChangesAfter(event)));
}

/** Records anew, in place, the tests that may have been read too soon before that was known. */
export async function retakeLateTests(
  tests: readonly RecordedTest[],
  runner: Runner,
  golden: Build,
  store: TestStore,
): Promise<void> {
  const retake = async (test: RecordedTest): Promise<void> => {
    const again = await runner.run(golden, {}, (session) => play(session, test.steps, test));
    Object.assign(test, cutShort({ ...test, ...again, steps: test.steps }, again.steps.length));
    store.keep(test);
  };
  await Promise.all(tests.filter((test) => hasLateChanges(test, runner)).map(retake));
}
