import { describeDifference, judgeAfter, withoutOtherFetching } from '../../oracles/index.ts';
import type { Noise } from '../../replayer/record/noise.ts';
import { play, playStep } from '../../replayer/record/play.ts';
import { cutShort } from '../../replayer/record/prefix.ts';
import type { Runner } from '../browser/runner.ts';
import type { BrowserSession } from '../browser/session/session.ts';
import type { Build } from '../browser/targets/build.ts';
import { getOrCreate } from '../model/collections.ts';
import { GuiripError } from '../model/errors.ts';
import type { Hit, Mutant } from '../model/mutant.ts';
import type { RecordedTest, Trace } from '../model/suite.ts';
import { isExcuse } from '../model/suite.ts';
import type { Codebase } from './codebase.ts';

/** A loop is endless when it runs so many times longer than any of the original's, and at least this long. */
const LOOPS = { factor: 16, least: 100_000 };

/** A test, with what it does to the code. */
export interface MeasuredTest {
  test: RecordedTest;
  /** How many steps had been taken when each first happened. */
  hits: Map<Hit, number>;
  /** The scripts that it loads as files. */
  scripts: Set<string>;
}

/** Where a test first differs from the original. */
export interface Kill {
  /** How many steps that took. */
  taken: number;
  /** It hung, or one of its loops had to be stopped. */
  timedOut: boolean;
  threw?: boolean;
  why: string;
}

/** Runs tests on the app with its code instrumented, and on builds that were seeded by hand. */
export class MutantRunner {
  private longestLoop = 0;
  /** One copy of each hit's text, since hundreds of tests may have the same tens of thousands. */
  private readonly knownHits = new Map<Hit, Hit>();

  constructor(
    private readonly runner: Runner<BrowserSession>,
    private readonly original: Build,
    private readonly noise: Noise,
    readonly codebase: Codebase,
  ) {}

  /** Measures a test, and on the way proves that the instrumented code behaves in it as the original does. */
  async measure(recorded: RecordedTest): Promise<MeasuredTest> {
    const first = await this.measureOnce(recorded);
    if (!first.kill) return first;
    // The recording may be of an earlier build, or lack a mask.
    const [now, again] = [await this.playPlain(recorded), await this.playPlain(recorded)];
    this.noise.learn(now, again);
    const second = await this.measureOnce({ ...cutShort(recorded, now.steps.length), observations: now.observations });
    if (!second.kill) return second;
    const step = recorded.steps[second.kill.taken - 1];
    throw new GuiripError(
      'bad-target',
      `With no mutant switched on, the app differs ${step ? `after ${step.label}` : 'as it loads'}: ${second.kill.why}. If its code reads its own source, leave that script out with --include. If the value varies by itself, ignore it under "compare" in the config.`,
    );
  }

  /** With no `mutant`, the code is switched to none. `known` are the kills of the same fault by other tests. */
  tryMutant(test: RecordedTest, mutant: Mutant | undefined, known: readonly Kill[] = []): Promise<Kill | undefined> {
    const loopLimit = Math.max(LOOPS.least, LOOPS.factor * this.longestLoop);
    return confirmed(known, (isFirst) => {
      let stoppedLoop = false;
      const rewriter = this.codebase.rewriter(
        { mutant, loopLimit },
        {
          hear({ timedOut }): void {
            stoppedLoop ||= timedOut;
          },
        },
      );
      return this.runner.run(this.original, { rewriter, replies: test.replies, impatient: isFirst }, (session) =>
        this.firstKill(session, test, async () => stoppedLoop),
      );
    });
  }

  tryBuild(test: RecordedTest, build: Build, known: readonly Kill[] = []): Promise<Kill | undefined> {
    return confirmed(known, (isFirst) =>
      this.runner.run(build, { replies: test.replies, impatient: isFirst }, (session) =>
        this.firstKill(session, test, async () => false),
      ),
    );
  }

  private async measureOnce(test: RecordedTest): Promise<MeasuredTest & { kill: Kill | undefined }> {
    const [hits, scripts] = [new Map<Hit, number>(), new Set<string>()];
    let heard: Hit[] = [];
    const rewriter = this.codebase.rewriter('measure', {
      noteServed: (script): void => void scripts.add(script),
      hear: (report): void => {
        heard = heard.concat(report.hits);
        this.longestLoop = Math.max(this.longestLoop, report.loopRun);
      },
    });
    const kill = await this.runner.run(this.original, { rewriter, replies: test.replies }, (session) =>
      this.firstKill(session, test, async () => {
        await session.catchUp();
        for (const hit of heard.splice(0))
          if (!hits.has(hit))
            hits.set(
              getOrCreate(this.knownHits, hit, () => hit),
              session.steps.length,
            );
        return false;
      }),
    );
    return { test, hits, scripts, kill };
  }

  private playPlain(test: Trace): Promise<Trace> {
    return this.runner.run(this.original, { replies: test.replies }, (session) => play(session, test.steps, test));
  }

  /** Stops at the first difference. `afterStep` says whether a loop has been stopped. */
  private async firstKill(
    session: BrowserSession,
    test: Trace,
    afterStep: () => Promise<boolean>,
  ): Promise<Kill | undefined> {
    for (const [taken, expected] of test.observations.entries()) {
      const step = test.steps[taken - 1];
      const isTaken = !step || (await playStep(session, step, test.observations[taken - 1]?.state));
      if (isTaken && (await afterStep())) return { taken, timedOut: true, why: 'a loop did not end' };
      const { observations, stuck } = withoutOtherFetching({ ...session.trace(), stuck: session.stuck }, test);
      const shown = isTaken ? observations[taken] : undefined;
      if (!shown)
        return isExcuse(stuck ?? '')
          ? undefined
          : { taken, timedOut: false, why: `cannot ${step?.label}: it ${stuck ?? 'is missing'}` };
      const [difference] = judgeAfter(test.steps.slice(0, taken), expected, shown, this.noise).differences;
      if (!difference) continue;
      const { property } = difference;
      return {
        taken,
        timedOut: property === 'hang',
        threw: property === 'exception',
        why: describeDifference(difference),
      };
    }
    return undefined;
  }
}

/** As for a finding, a difference counts only if it is an exception, or comes again: in this test or in another. */
async function confirmed(
  known: readonly Kill[],
  attempt: (isFirst: boolean) => Promise<Kill | undefined>,
): Promise<Kill | undefined> {
  const kill = await attempt(true);
  return !kill || kill.threw || known.some(({ why }) => why === kill.why) ? kill : attempt(false);
}
