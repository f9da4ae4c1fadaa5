import { Approvals, isCosmetic, judge, judgeAfter } from '../../oracles/index.ts';
import { type Step, visitedBy } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { DOES_NOT_APPLY } from '../../src/model/disruption.ts';
import type { Difference, Finding, Oracle, Verdict } from '../../src/model/finding.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import type { Expectations } from '../plan/inputs/expectations.ts';
import type { Noise } from '../record/noise.ts';
import { play } from '../record/play.ts';
import { cutShort } from '../record/prefix.ts';
import { Cause, entriesOf, FIT } from './cause.ts';
import {
  type Case,
  familySpotOf,
  findingFrom,
  keyOf,
  knocksOn,
  lastEventOf,
  mayShowIn,
  narrowed,
  type Seen,
  type Sighting,
  type Symptom,
  spotOf,
  type Trial,
} from './causes.ts';
import { confirm, hangs } from './confirm.ts';
import { Causes, type Trigger } from './folding.ts';
import { ProbeEffects } from './probe-effects.ts';
import { waysAround } from './shortcuts.ts';
import { type Compare, symptomsOf, turnOf } from './symptoms.ts';
import { type Subjects, Trials } from './trials.ts';

/** Shrinking stops a little early, so that what it has can still be confirmed. */
const SHRINKING_SHARE = 0.94;

/** A run must not pass only because time ran out between seeing a difference and confirming it. */
const MOST_IN_OVERTIME = 4;

/** A gateway that had no answer once tells of a restart or the network, not of the build. */
const GATEWAY_ERROR = /^50[234] for /;

/** What came of looking into a symptom. Without a cause it was noise, a flake, or there was no time. */
interface TestOutcome {
  cause?: Cause;
  isFlaky?: boolean;
}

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
  private readonly flaky = new Map<string, Finding>();
  private readonly unconfirmed = new Map<string, Finding>();
  private readonly alreadyThere = new Map<string, Finding>();
  private readonly approved = new Map<string, Finding>();
  /** Differences that were shown to be knock-ons, keyed by the triggering events, the last event and the spot. */
  private readonly knockOns = new Set<string>();
  private readonly trials: Trials;
  private readonly probeEffects: ProbeEffects;
  private readonly shrinking: Budget;
  private overtime = 0;
  /** Replays give up soon on a silent page, until one that seemed hung turns out to be only slow. */
  private impatient = true;

  constructor(
    private readonly subjects: Subjects,
    private readonly noise: Noise,
    private readonly budget: Budget,
    private readonly expectations: Expectations,
    private readonly approvals = new Approvals([]),
  ) {
    this.trials = new Trials(subjects, noise);
    this.probeEffects = new ProbeEffects(subjects);
    this.shrinking = budget.share(SHRINKING_SHARE);
  }

  get judged(): RecordedTest[] {
    return [...this.examined.values()];
  }

  cases(): Case<Sighting>[] {
    return this.causes.cases([...this.alreadyThere.values()]);
  }

  verdict(): Verdict {
    return {
      findings: this.cases().map(({ finding }) => finding),
      ...(this.approved.size > 0 && { approved: [...this.approved.values()] }),
      flaky: [...this.flaky.values()],
      unconfirmed: [...this.unconfirmed.values()],
      alreadyThere: [...this.alreadyThere.values()],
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
      this.expectations.note({ expected, actual }, this.harms);
      const symptoms = this.symptomsOf({ expected, actual });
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
      this.expectations.note({ expected: test, actual: test }, this.harms);
      // This lists again what the golden build itself does wrong.
      this.symptomsOf({ expected: test, actual: test });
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

  private readonly harms: Oracle = (actual, expected) =>
    judge(expected, actual, this.noise).differences.filter((difference) => !isCosmetic(difference));

  private readonly compare: Compare = (expected, actual, steps) => {
    const results = this.expectations.oraclesFor(steps);
    const { differences, alreadyThere } = judgeAfter(steps, expected, actual, this.noise, results);
    if (this.trials.alone) return alreadyThere;
    for (const difference of alreadyThere) keepShortest(this.alreadyThere, { steps, differences: [difference] });
    return differences;
  };

  private readonly isApproved = (difference: Difference, steps: readonly Step[]): boolean => {
    const { id, title } = this.approvals.of(difference) ?? {};
    if (id !== undefined && steps.length < (this.approved.get(id)?.steps.length ?? Number.POSITIVE_INFINITY))
      this.approved.set(id, { ...findingFrom({ steps, differences: [difference] }), id, title });
    return id !== undefined;
  };

  private symptomsOf(trial: Trial): Sighting[] {
    return [...symptomsOf(trial, this.compare, this.isApproved)];
  }

  /** Follows up each symptom of a test, until all that differs in it is put down to a cause or set aside. */
  private async pursue(trial: Trial, turn: number, mayRetry = true): Promise<void> {
    /** The spots of what was set aside, and the events after which that may have done harm. */
    const excused = new Set<string>();
    const unsettled: Trigger[] = [];
    const settled = new Set<string>();
    let symptoms = this.symptomsOf(trial);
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
      const own = triggers.length > 0 ? await this.withoutTriggers(symptom, triggers) : symptom;
      const { cause, isFlaky }: TestOutcome = own
        ? await this.investigate(own, own === symptom ? excused : new Set(), turn)
        : { cause: triggers[0]?.cause };
      const asServed = await this.probeEffects.withoutProbes(trial);
      if (asServed) return this.pursue(asServed, turn);
      if (this.noise.masks.length > masks) {
        // Some of it may have been noise, with a real difference behind it.
        symptoms = this.symptomsOf(trial);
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
    return actual && !this.sight({ expected, actual }, flake, excused) ? { expected, actual } : undefined;
  }

  /** If the page was only slow, the rest of the test has yet to be compared. */
  private async afterHang({ differences, trial: { expected } }: Sighting, turn: number): Promise<void> {
    if (this.trials.alone) return;
    this.impatient = false;
    const actual = await this.replay(expected);
    if (!actual || actual.observations.at(-1)?.state.length === 0) return;
    for (const difference of differences) this.flaky.delete(spotOf(difference));
    await this.pursue({ expected, actual }, turn);
  }

  /** A symptom that follows a fault is its knock-on, unless it also shows without the event that set that off. */
  private async withoutTriggers(symptom: Sighting, triggers: readonly Trigger[]): Promise<Sighting | undefined> {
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
  private sight(trial: Trial, like: Symptom, excused: ReadonlySet<string>): Sighting | undefined {
    const wanted = new Cause({ ...like, turn: 0 });
    const families = new Set(like.differences.map(familySpotOf));
    for (const whole of symptomsOf(trial, this.compare, this.isApproved)) {
      const open = narrowed(whole, (difference) => !excused.has(spotOf(difference)));
      const found = open && this.causes.withoutHarmless(open);
      if (!found) continue;
      if (entriesOf(found).some((entry) => families.has(entry.family) && wanted.fit(entry) > FIT.none)) return found;
      if (knocksOn(found)) return undefined;
    }
    return undefined;
  }

  private async investigate(symptom: Sighting, excused: ReadonlySet<string>, turn: number): Promise<TestOutcome> {
    if (this.budget.spent && (this.causes.count > 0 || this.overtime++ >= MOST_IN_OVERTIME)) {
      keepShortest(this.unconfirmed, symptom);
      return {};
    }
    const { trials, shrinking } = this;
    const sight = (trial: Trial): Sighting | undefined => this.sight(trial, symptom, excused);

    const isKnown = (shrunk: Symptom): boolean => !this.causes.absorb(shrunk);
    const { masks } = this.noise;
    const confirmed = await confirm(symptom, { trials, sight, shrinking, isKnown });
    if (!confirmed && !hangs(symptom) && (await this.probeEffects.areToBlame(symptom, { ...this.noise, masks }))) {
      this.noise.masks = masks;
      this.subjects.probes?.dropProbes();
      return {};
    }
    if (confirmed) trials.serverState?.checkSymptom(confirmed, confirmed.trial.expected);
    // With what has been learned of the noise meanwhile, there may be nothing left of it.
    const left = sight(symptom.trial);

    const finding = confirmed ?? (left && this.unrepeatedCrash(left));
    const cause = finding && this.causes.add({ ...finding, turn, isUnrepeated: !confirmed });
    if (left && !finding) keepShortest(this.flaky, left);
    return { cause: confirmed && cause, isFlaky: !confirmed && left !== undefined };
  }

  /** An error that only the candidate had is a finding even if it does not come again. A hang is not. */
  private unrepeatedCrash(symptom: Sighting): Sighting | undefined {
    const differences = symptom.differences.filter(
      (difference) =>
        ['exception', 'server error'].includes(difference.property) &&
        !this.alreadyThere.has(spotOf(difference)) &&
        !GATEWAY_ERROR.test(difference.actual ?? ''),
    );
    return differences.length > 0 ? { ...symptom, differences } : undefined;
  }
}

/** The part of a symptom that the cause accounts for, if there is one. */
function dueTo(cause: Cause, symptom: Symptom): Symptom | undefined {
  const due = new Set(entriesOf(symptom).flatMap((entry) => (cause.fit(entry) > FIT.none ? entry.difference : [])));
  return narrowed(symptom, (difference) => due.has(difference));
}

function keepShortest(findings: Map<string, Finding>, { steps, differences }: Seen): void {
  const spot = differences[0] ? spotOf(differences[0]) : '';
  if (steps.length < (findings.get(spot)?.steps.length ?? Number.POSITIVE_INFINITY))
    findings.set(spot, findingFrom({ steps, differences }));
}
