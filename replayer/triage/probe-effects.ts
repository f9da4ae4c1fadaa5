import { judge, type Rules } from '../../oracles/index.ts';
import type { Runner } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { Trace } from '../../src/model/suite.ts';
import { play } from '../record/play.ts';
import { type Sighting, spotOf, type Trial } from './causes.ts';
import type { Subjects } from './trials.ts';

/** A flake passes so many runs too seldom to matter. */
const RUNS_TO_BLAME = 2;

/** Tells a difference that the probes have caused, and judges tests without them from then on. */
export class ProbeEffects {
  private readonly retaken = new WeakSet<Trace>();

  constructor(private readonly subjects: Subjects) {}

  /**
   * For a symptom that was not confirmed. Gives whether it has taken the probes out. `rules` are those from before the
   * symptom was looked into, which may have masked it.
   */
  async dropIfToBlame(symptom: Sighting, rules: Rules): Promise<boolean> {
    const areToBlame = await this.areToBlame(symptom, rules);
    if (areToBlame) this.subjects.probes?.dropProbes();
    return areToBlame;
  }

  /** They are if with them each build does the same again, and the two differ. */
  private async areToBlame({ steps, differences, trial: { expected } }: Sighting, rules: Rules): Promise<boolean> {
    const { probes, golden, candidate, runner: asServed } = this.subjects;
    if (!probes?.isProbed() || !golden) return false;
    const spots = new Set(differences.map(spotOf));
    const run = (runner: Runner, build: Build): Promise<Trace> =>
      runner.run(build, { replies: expected.replies }, (session) => play(session, steps, expected));
    const differ = (one: Trace, other: Trace): boolean => {
      const [was, is] = [one.observations[steps.length], other.observations[steps.length]];
      return was && is
        ? judge(was, is, rules).differences.some((difference) => spots.has(spotOf(difference)))
        : was !== is;
    };
    for (let count = 0; count < RUNS_TO_BLAME; count++)
      if (differ(expected, await run(probes.runner, golden)) || !differ(expected, await run(probes.runner, candidate)))
        return false;
    return !differ(await run(asServed, golden), await run(asServed, candidate));
  }

  /** Once the probes are out, the test is recorded anew in place, and replayed. Gives nothing where that is not called for. */
  async withoutProbes({ expected }: Trial): Promise<Trial | undefined> {
    const { probes, golden, candidate, runner } = this.subjects;
    if (!probes?.areProbesDropped || !golden || this.retaken.has(expected)) return undefined;
    this.retaken.add(expected);
    const run = (build: Build): Promise<Trace> =>
      runner.run(build, { replies: expected.replies }, (session) => play(session, expected.steps, expected));
    const { observations, steps } = await run(golden);
    Object.assign(expected, { observations, steps });
    return { expected, actual: await run(candidate) };
  }
}
