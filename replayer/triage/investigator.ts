import type { Budget } from '../../src/model/budget.ts';
import type { Finding } from '../../src/model/finding.ts';
import type { Noise } from '../record/noise.ts';
import { Cause, entriesOf, FIT } from './cause.ts';
import {
  familySpotOf,
  isFatal,
  keepShortest,
  knocksOn,
  lastEventOf,
  mayShowIn,
  narrowed,
  type Sighting,
  type Symptom,
  spotOf,
  type Trial,
} from './causes.ts';
import { confirm, hangs } from './confirm.ts';
import type { Causes, Trigger } from './folding.ts';
import type { ProbeEffects } from './probe-effects.ts';
import { waysAround } from './shortcuts.ts';
import type { SymptomFinder } from './symptom-finder.ts';
import type { Trials } from './trials.ts';

/** Shrinking stops a little early, so that what it has can still be confirmed. */
const SHRINKING_SHARE = 0.94;

/** A run must not pass only because time ran out between seeing a difference and confirming it. */
const MOST_IN_OVERTIME = 4;

/** What came of looking into a symptom. Without a cause it was noise, a flake, or there was no time. */
export interface Investigation {
  cause?: Cause;
  isFlaky?: boolean;
}

/** Looks into one symptom, with further runs of its steps: it is a new cause, a knock-on, noise or a flake. */
export class Investigator {
  readonly flaky = new Map<string, Finding>();
  readonly unconfirmed = new Map<string, Finding>();
  /** Differences that were shown to be knock-ons, keyed by the triggering events, the last event and the spot. */
  private readonly knockOns = new Set<string>();
  private readonly shrinking: Budget;
  private overtime = 0;

  constructor(
    private readonly trials: Trials,
    private readonly finder: SymptomFinder,
    private readonly causes: Causes,
    private readonly probeEffects: ProbeEffects,
    private readonly noise: Noise,
    private readonly budget: Budget,
  ) {
    this.shrinking = budget.share(SHRINKING_SHARE);
  }

  /** A symptom that follows a fault is its knock-on, unless it also shows without the event that set that off. */
  async withoutTriggers(symptom: Sighting, triggers: readonly Trigger[]): Promise<Sighting | undefined> {
    const events = new Set(triggers.map(({ event }) => event));
    const last = lastEventOf(symptom.steps);
    const keys = symptom.differences.map((one) => [...events, last, familySpotOf(one)].join('\n'));
    if (this.budget.spent || keys.every((key) => this.knockOns.has(key))) return undefined;
    let sighting: Sighting | undefined;
    for (const steps of this.trials.live ? waysAround(symptom, triggers) : []) {
      const trial = await this.trials.tryOnce(steps, { impatient: true }, (golden) => mayShowIn(golden, symptom));
      sighting = trial && this.sight(trial, symptom, new Set());
      if (sighting) break;
    }
    if (!sighting) for (const key of keys) this.knockOns.add(key);
    return sighting;
  }

  /** Finds a symptom in another trial, unless a fault comes before it there. */
  sight(trial: Trial, like: Symptom, excused: ReadonlySet<string>): Sighting | undefined {
    const wanted = new Cause({ ...like, turn: 0 });
    const families = new Set(like.differences.map(familySpotOf));
    for (const whole of this.finder.eachSymptomOf(trial)) {
      const open = narrowed(whole, (difference) => !excused.has(spotOf(difference)));
      const found = open && this.causes.withoutHarmless(open);
      if (!found) continue;
      if (entriesOf(found).some((entry) => families.has(entry.family) && wanted.fit(entry) > FIT.none)) return found;
      // A loop that fills the memory is a hang or a crash, depending on how long it is given.
      if (isFatal(like) && isFatal(found)) return found;
      if (knocksOn(found)) return undefined;
    }
    return undefined;
  }

  async investigate(symptom: Sighting, excused: ReadonlySet<string>, turn: number): Promise<Investigation> {
    if (this.budget.spent && (this.causes.count > 0 || this.overtime++ >= MOST_IN_OVERTIME)) {
      keepShortest(this.unconfirmed, symptom);
      return {};
    }
    const { trials, shrinking } = this;
    const sight = (trial: Trial): Sighting | undefined => this.sight(trial, symptom, excused);

    const isKnown = (shrunk: Symptom): boolean => !this.causes.absorb(shrunk);
    const { masks } = this.noise;
    const confirmed = await confirm(symptom, { trials, sight, shrinking, isKnown });
    if (!confirmed && !hangs(symptom) && (await this.probeEffects.dropIfToBlame(symptom, { ...this.noise, masks }))) {
      this.noise.masks = masks;
      return {};
    }
    if (confirmed) {
      trials.serverState?.checkSymptom(confirmed, confirmed.trial.expected);
      return { cause: this.causes.add({ ...confirmed, turn }) };
    }
    // With what has been learned of the noise meanwhile, there may be nothing left of it.
    const left = sight(symptom.trial);
    if (left) keepShortest(this.flaky, left);
    return { isFlaky: left !== undefined };
  }
}
