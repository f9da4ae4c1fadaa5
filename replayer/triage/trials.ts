import { drawAlike } from '../../oracles/index.ts';
import type { Runner, RunOptions, Session } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { Step } from '../../src/model/action.ts';
import { keyOfStep, visitedBy } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import type { Trace } from '../../src/model/suite.ts';
import { NoiseLearner } from '../record/late-changes.ts';
import type { Noise } from '../record/noise.ts';
import { play } from '../record/play.ts';
import { prefixOf } from '../record/prefix.ts';
import { ServerState } from '../record/server-state.ts';
import { hadTransientError } from '../record/transient-errors.ts';
import type { Trial } from './causes.ts';

/** Seeds that tell which values on the golden build come from its random numbers. */
const OTHER_SEEDS = [7919, 104_729, 1_299_709];

const MOST_REMEMBERED = 100;

/** A seed that shows which values of a test come from random numbers, if it draws any. */
export function otherSeedFor({ observations }: Trace): number | undefined {
  return observations.some(({ draws }) => draws > 0) ? OTHER_SEEDS[0] : undefined;
}

export interface Subjects<S extends Session = Session> {
  runner: Runner<S>;
  /** Absent when there is only a recording. */
  golden?: Build;
  /** The golden build itself when there is one target: then only crashes and broken invariants count. */
  candidate: Build;
  /** Tests are first replayed with probes in the code. All that makes a finding runs on the builds as they are served. */
  probes?: { runner: Runner; areProbesDropped: boolean; isProbed(): boolean; dropProbes(): void };
}

interface Runs {
  golden: Promise<Trace | undefined>;
  candidate?: Promise<Trace>;
}

/** Runs steps on both builds. Every golden run also teaches what is noise. */
export class Trials {
  readonly alone: boolean;
  /** Whether steps other than the recorded ones can be tried. */
  readonly live: boolean;
  readonly serverState: ServerState | undefined;
  private readonly tried = new Map<string, Runs>();

  constructor(
    private readonly subjects: Subjects,
    private readonly noise: Noise,
  ) {
    this.alone = subjects.golden === subjects.candidate;
    this.live = subjects.golden !== undefined;
    this.serverState =
      subjects.golden && !this.alone ? new ServerState(subjects.runner, subjects.golden, noise) : undefined;
  }

  /**
   * For a search among sequences, which may come upon one twice. It is no proof that anything repeats. The candidate
   * runs only where the golden build's trace `isPromising`.
   */
  async tryOnce(
    steps: readonly Step[],
    options: RunOptions,
    isPromising: (golden: Trace) => boolean,
  ): Promise<Trial | undefined> {
    if (this.tried.size > MOST_REMEMBERED) this.tried.clear();
    const key = steps.map(keyOfStep).join();
    const runs = getOrCreate(this.tried, key, (): Runs => ({ golden: this.runGolden(steps, options) }));
    const expected = await runs.golden;
    if (!expected || expected.steps.length < steps.length) return undefined;
    if (this.alone) return { expected, actual: expected };
    if (!isPromising(expected)) return undefined;
    runs.candidate ??= this.runCandidate(steps, options, expected);
    return { expected, actual: await runs.candidate };
  }

  /** Gives nothing where the golden build cannot take the steps. `earlier` is its trace of them, or of more. */
  async rerun(steps: readonly Step[], options: RunOptions, earlier: Trace): Promise<Trial | undefined> {
    // The earlier trace guides the candidate as well as a new one, so the two builds run side by side.
    const [expected, actual] = await Promise.all([
      this.live ? this.runGolden(steps, options, earlier) : prefixOf(earlier, steps.length),
      this.alone ? undefined : this.runCandidate(steps, options, earlier),
    ]);
    return expected && expected.steps.length === steps.length ? { expected, actual: actual ?? expected } : undefined;
  }

  /** Runs the golden build's side of a trial again, and masks what it varies. */
  async learnNoise(steps: readonly Step[], { expected }: Trial): Promise<void> {
    await this.runGolden(steps, {}, expected);
  }

  /** Seeded values match only while both builds draw alike. Where they do not, those values are noise. */
  async learnChance(steps: readonly Step[], { expected, actual }: Trial): Promise<void> {
    if (drawAlike(expected.observations.slice(0, steps.length + 1), actual)) return;
    this.noise.wakeDormant();
    const [first, ...others] = await Promise.all(OTHER_SEEDS.map((seed) => this.runGolden(steps, { seed }, expected)));
    if (!first || this.alone || !hadTransientError(expected, first)) return;
    for (const other of others) if (other) this.noise.learn(first, other);
  }

  private runCandidate(steps: readonly Step[], options: RunOptions, guide: Trace): Promise<Trace> {
    const { runner, candidate } = this.subjects;
    const own = { ...options, replies: guide.replies, goesTo: visitedBy(steps[0]) };
    return runner.run(candidate, own, (session) => play(session, steps, guide));
  }

  private async runGolden(steps: readonly Step[], options: RunOptions, earlier?: Trace): Promise<Trace | undefined> {
    const { runner, golden } = this.subjects;
    if (!golden) return undefined;
    const impatient = this.alone && options.impatient;
    const goesTo = visitedBy(steps[0]);
    const trace = await runner.run(golden, { ...options, impatient, replies: earlier?.replies, goesTo }, (session) =>
      play(session, steps, earlier),
    );
    if (this.alone) return trace;
    this.noise.learnClock(trace);
    if (earlier && options.seed === undefined) await this.serverState?.checkRerun(earlier, trace);
    if (earlier && options.seed === undefined) await new NoiseLearner(runner, golden, this.noise).learn(earlier, trace);
    else if (earlier) this.noise.learn(earlier, trace);
    return trace;
  }
}
