import { judge } from '../../oracles/index.ts';
import type { Runner } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { Step } from '../../src/model/action.ts';
import { GuiripError } from '../../src/model/errors.ts';
import { isEffect, type Observation } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { familySpotOf, type Symptom } from '../triage/causes.ts';
import type { Noise } from './noise.ts';
import { play } from './play.ts';
import { prefixOf } from './prefix.ts';
import { hadTransientError } from './transient-errors.ts';

/** Chance alone gives so many runs the same trend less than once in a hundred times. */
const RUNS_FOR_A_TREND = 7;

/** Detects that the tests' own writes have changed the golden build, after which no comparison with it holds. */
export class ServerState {
  /** Steps after which widgets come and go by chance. */
  private readonly erratic = new Set<string>();

  constructor(
    private readonly runner: Runner,
    private readonly golden: Build,
    private readonly noise: Noise,
  ) {}

  /** Throws if the number of widgets has changed and never changes back, which points to writes and not to noise. */
  async checkRerun(earlier: Trace, again: Trace): Promise<void> {
    if (!this.isAtRisk || hadTransientError(earlier, again)) return;
    const sizeAt = ({ observations }: Trace, index: number): number | undefined =>
      observations[index] && sizeOf(observations[index]);
    const taken = again.observations.findIndex(
      (_, index) => (sizeAt(earlier, index) ?? 0) > 0 && sizeAt(earlier, index) !== sizeAt(again, index),
    );
    const steps = again.steps.slice(0, Math.max(0, taken));
    const key = steps.at(-1)?.event ?? '';
    let last = sizeAt(again, taken);
    if (!last || this.erratic.has(key)) return;
    const trend = Math.sign(last - (sizeAt(earlier, taken) ?? 0));
    for (let run = 0; run < RUNS_FOR_A_TREND; run++) {
      const size: number =
        sizeAt(await this.runner.run(this.golden, {}, (session) => play(session, steps)), taken) ?? last;
      if (Math.sign(size - last) === -trend) return void this.erratic.add(key);
      last = size;
    }
    throw this.refusal(steps);
  }

  /** Throws if writes have changed the start page of a test. Two builds that get the same writes would not show that. */
  async checkStart(test: Trace): Promise<void> {
    const first = this.runner.learned.firstSeenAfter([]);
    if (first) await this.checkRerun({ steps: [], observations: [first] }, prefixOf(test, 0));
  }

  /** Throws if the golden build itself showed something else at the symptom's spot before it was written to. */
  checkSymptom({ steps, differences }: Symptom, golden: Trace): void {
    const first = this.runner.learned.firstSeenAfter(steps.map(({ event }) => event));
    const now = golden.observations[steps.length];
    if (!this.isAtRisk || !first || !now || steps.some(({ nth }) => nth)) return;
    const spots = new Set(differences.map(familySpotOf));
    if (judge(now, first, this.noise).differences.some((difference) => spots.has(familySpotOf(difference))))
      throw this.refusal(steps);
  }

  private get isAtRisk(): boolean {
    return this.runner.hasWritten(this.golden) && this.runner.config.backend === 'live';
  }

  private refusal(steps: readonly Step[]): GuiripError {
    const when = steps.length > 0 ? `after ${steps.at(-1)?.label}` : 'on its start page';
    const advice = this.runner.config.reset
      ? 'The reset does not undo all of them: mend it, or set "backend: recorded" in the config'
      : 'Restore its data, and give --reset with a command or URL that does so, or set "backend: recorded" in the config';
    return new GuiripError(
      'server-state',
      `The tests' writes have made ${this.golden.target} differ from itself ${when}, so no comparison with it holds. ${advice}.`,
    );
  }
}

function sizeOf({ state }: Observation): number {
  return state.filter((widget) => !widget.plain && !isEffect(widget)).length;
}
