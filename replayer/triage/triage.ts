import { Approvals } from '../../oracles/index.ts';
import { visitedBy } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { DOES_NOT_APPLY } from '../../src/model/disruption.ts';
import type { Verdict } from '../../src/model/finding.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import type { Expectations } from '../plan/inputs/expectations.ts';
import type { Noise } from '../record/noise.ts';
import { play } from '../record/play.ts';
import { cutShort } from '../record/prefix.ts';
import { type Cause, entriesOf, FIT } from './cause.ts';
import { type Case, keyOf, lastEventOf, narrowed, type Sighting, type Symptom, spotOf, type Trial } from './causes.ts';
import { hangs } from './confirm.ts';
import { Causes, type Trigger } from './folding.ts';
import { type Investigation, Investigator } from './investigator.ts';
import { ProbeEffects } from './probe-effects.ts';
import { SymptomFinder } from './symptom-finder.ts';
import { turnOf } from './symptoms.ts';
import { type Subjects, Trials } from './trials.ts';

/** A test in which the candidate differed. */
export interface Suspect {
  trial: Trial;
  turn: number;
}

/** Replays tests on the candidate, and turns differences into confirmed, shrunk findings. */
export class Triage {
  /** The tests that have been judged, each with as much of it as the candidate took. */
  readonly examined = new Map<RecordedTest, RecordedTest>();
  /** Those that showed nothing which the tests before them had not. */
  readonly passed = new Set<Trace>();
  /** The timing events that the candidate gave no occasion for. */
  readonly inapplicable = new Set<string>();
  private readonly causes = new Causes();
  private readonly trials: Trials;
  private readonly finder: SymptomFinder;
  private readonly investigator: Investigator;
  private readonly probeEffects: ProbeEffects;
  /** Replays give up soon on a silent page, until one that seemed hung turns out to be only slow. */
  private impatient = true;

  constructor(
    private readonly subjects: Subjects,
    private readonly noise: Noise,
    private readonly budget: Budget,
    private readonly expectations: Expectations,
    approvals = new Approvals([]),
  ) {
    this.trials = new Trials(subjects, noise);
    this.probeEffects = new ProbeEffects(subjects);
    this.finder = new SymptomFinder(noise, expectations, approvals, this.trials.alone);
    this.investigator = new Investigator(this.trials, this.finder, this.causes, this.probeEffects, noise, budget);
  }

  get judged(): RecordedTest[] {
    return [...this.examined.values()];
  }

  cases(): Case<Sighting>[] {
    return this.causes.cases();
  }

  verdict(): Verdict {
    return {
      findings: this.cases().map(({ finding }) => finding),
      ...(this.finder.approved.size > 0 && { approved: [...this.finder.approved.values()] }),
      flaky: [...this.investigator.flaky.values()],
      unconfirmed: [...this.investigator.unconfirmed.values()],
      alreadyThere: [...this.finder.alreadyThere.values()],
      masks: [...this.noise.masks],
      traceability: this.expectations.traceability(),
    };
  }

  /** Counts the tests as judged, and gives those that differ, in the order in which to look into them. `positions` has their places in their recording. */
  compareAll(
    tests: readonly RecordedTest[],
    traces: readonly (Trace | undefined)[],
    positions?: ReadonlyMap<Trace, number>,
  ): Suspect[] {
    const suspects: Suspect[] = [];
    for (const [index, expected] of tests.entries()) {
      const actual = traces[index];
      if (!actual) continue;
      this.examined.set(expected, cutShort(expected, actual.steps.length));
      const untaken = expected.steps[actual.steps.length];
      if (untaken?.disruption && actual.stuck === DOES_NOT_APPLY) this.inapplicable.add(untaken.event);
      if (!this.budget.spent) this.passed.add(expected);
      this.expectations.note({ expected, actual }, this.finder.harms);
      const symptoms = this.finder.symptomsOf({ expected, actual });
      const turn = turnOf(this.causes.firstHarmful(symptoms), positions?.get(expected) ?? index);
      if (symptoms.length > 0) suspects.push({ trial: { expected, actual }, turn });
    }
    return suspects.sort((a, b) => a.turn - b.turn);
  }

  /** Confirms, shrinks and folds the differences. */
  async pursueAll(suspects: readonly Suspect[]): Promise<void> {
    for (const { trial, turn } of suspects) {
      const { listed } = this.causes;
      await this.pursue((await this.probeEffects.withoutProbes(trial)) ?? trial, turn);
      if (this.causes.listed > listed) this.passed.delete(trial.expected);
    }
  }

  /** Counts tests that an earlier run found nothing new in. */
  countAsPassed(tests: readonly RecordedTest[]): void {
    for (const test of tests) {
      this.examined.set(test, test);
      this.passed.add(test);
      this.expectations.note({ expected: test, actual: test }, this.finder.harms);
      // This lists again what the golden build itself does wrong.
      this.finder.symptomsOf({ expected: test, actual: test });
    }
  }

  /** A test that the budget does not reach has no trace. */
  async replay(test: Trace): Promise<Trace | undefined> {
    if (this.trials.alone) return test;
    const { runner } = this.subjects.probes ?? this.subjects;
    const { candidate } = this.subjects;
    const safe = test.steps.filter((_, index) => !this.causes.hangsOn(test.steps.slice(0, index + 1)));
    const { impatient, budget } = this;
    return runner.run(candidate, { impatient, budget, replies: test.replies, goesTo: visitedBy(safe[0]) }, (session) =>
      // The tests of a stored recording are judged whole or not at all.
      play(session, safe, test, this.trials.live ? budget : undefined),
    );
  }

  /** Follows up each symptom of a test, until all that differs in it is put down to a cause or set aside. */
  private async pursue(trial: Trial, turn: number, mayRetry = true): Promise<void> {
    /** The spots of what was set aside, and the events after which that may have done harm. */
    const excused = new Set<string>();
    const unsettled: Trigger[] = [];
    const settled = new Set<string>();
    let symptoms = this.finder.symptomsOf(trial);
    let taken = 0;
    const next = (): Sighting | undefined => {
      for (const whole of symptoms.filter(({ steps }) => steps.length >= taken)) {
        if (whole.steps.length > taken) settled.clear();
        taken = whole.steps.length;
        const open = narrowed(whole, (one) => !excused.has(spotOf(one)) && !settled.has(keyOf(one)));
        const rest = open && this.causes.absorb(open);
        if (rest) return rest;
      }
      return undefined;
    };

    for (let symptom = next(); symptom; symptom = next()) {
      const { steps, differences, survivable } = symptom;
      this.passed.delete(trial.expected);
      const earlier = symptoms.filter((one) => one.steps.length < steps.length);
      const triggers = [...this.causes.triggersOf(symptom, earlier), ...unsettled];
      const masks = this.noise.masks.length;
      const own = triggers.length > 0 ? await this.investigator.withoutTriggers(symptom, triggers) : symptom;
      const { cause, isFlaky }: Investigation = own
        ? await this.investigator.investigate(own, own === symptom ? excused : new Set(), turn)
        : { cause: triggers[0]?.cause };
      const asServed = await this.probeEffects.withoutProbes(trial);
      if (asServed) return this.pursue(asServed, turn);
      if (this.noise.masks.length > masks) {
        // Some of it may have been noise, with a real difference behind it.
        symptoms = this.finder.symptomsOf(trial);
        const left = new Set(symptoms.find((one) => one.steps.length === taken)?.differences.map(keyOf));
        if (!differences.every((difference) => left.has(keyOf(difference)))) continue;
      }
      const clean = isFlaky && mayRetry && (await this.withoutFlake(symptom, excused));
      if (clean) return this.pursue(clean, turn, false);
      if (hangs(symptom) && !cause) return this.afterHang(symptom, turn);
      if (cause) {
        // What the shrunk steps do not show may have a cause of its own.
        const due = (own && dueTo(cause, symptom)) ?? symptom;
        this.causes.putDown(due, cause);
        for (const difference of due.differences) settled.add(keyOf(difference));
        continue;
      }
      for (const difference of differences) excused.add(spotOf(difference));
      if (!survivable) unsettled.push({ event: lastEventOf(steps) });
    }
  }

  /** What follows a flake would pass for its knock-on, so the rest of the test is judged on a run that lacks it. */
  private async withoutFlake(flake: Sighting, excused: ReadonlySet<string>): Promise<Trial | undefined> {
    const { expected } = flake.trial;
    const actual =
      !hangs(flake) && flake.steps.length < expected.steps.length ? await this.replay(expected) : undefined;
    return actual && !this.investigator.sight({ expected, actual }, flake, excused) ? { expected, actual } : undefined;
  }

  /** If the page was only slow, the rest of the test has yet to be compared. */
  private async afterHang({ differences, trial: { expected } }: Sighting, turn: number): Promise<void> {
    if (this.trials.alone) return;
    this.impatient = false;
    const actual = await this.replay(expected);
    if (!actual || actual.observations.at(-1)?.state.length === 0) return;
    for (const difference of differences) this.investigator.flaky.delete(spotOf(difference));
    await this.pursue({ expected, actual }, turn);
  }
}

/** The part of a symptom that the cause accounts for, if there is one. */
function dueTo(cause: Cause, symptom: Symptom): Symptom | undefined {
  const due = new Set(entriesOf(symptom).flatMap((entry) => (cause.fit(entry) > FIT.none ? entry.difference : [])));
  return narrowed(symptom, (difference) => due.has(difference));
}
