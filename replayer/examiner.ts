import { findingOf, isCosmetic, judge } from '../oracles/index.ts';
import type { Budget } from '../src/model/budget.ts';
import type { Finding, Oracle, Verdict } from '../src/model/finding.ts';
import type { RecordedTest, Trace } from '../src/model/suite.ts';
import { type Case, Causes, familySpotOf, type Sighting, type Symptom, spotOf, type Trial } from './causes.ts';
import { confirm } from './confirm.ts';
import type { Expectations } from './inputs/expectations.ts';
import type { Noise } from './noise.ts';
import { play } from './play.ts';
import { cutShort } from './prefix.ts';
import { type Compare, firstSymptom } from './symptoms.ts';
import { type Subjects, Trials } from './trials.ts';

/** Findings are confirmed after so many tests, so that they show early and explain the later ones. */
export const ROUND = 48;

/** Shrinking stops a little early, so that what it has can still be confirmed. */
const SHRINKING_SHARE = 0.94;

/** A run must not pass only because time ran out between seeing a difference and confirming it. */
const MOST_IN_OVERTIME = 4;

/** A gateway that had no answer once tells of a restart or the network, not of the build. */
const GATEWAY_ERROR = /^50[234] for /;

/** Replays tests on the candidate, and turns differences into confirmed, shrunk findings. */
export class Examiner {
  /** The tests that have been judged, each with as much of it as the candidate took. */
  readonly examined = new Map<RecordedTest, RecordedTest>();
  /** Those that showed nothing which had to be looked into. */
  readonly passed = new Set<Trace>();
  private readonly causes = new Causes();
  private readonly flaky = new Map<string, Finding>();
  private readonly unconfirmed = new Map<string, Finding>();
  private readonly alreadyThere = new Map<string, Finding>();
  /** Spots that were shown to differ only because of an earlier event. */
  private readonly knockOns = new Set<string>();
  private readonly trials: Trials;
  private readonly shrinking: Budget;
  private overtime = 0;
  /** Until a page that seemed hung turns out to be slow. */
  private impatient = true;

  constructor(
    private readonly subjects: Subjects,
    private readonly noise: Noise,
    private readonly budget: Budget,
    private readonly expectations: Expectations,
  ) {
    this.trials = new Trials(subjects, noise);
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
      flaky: [...this.flaky.values()],
      unconfirmed: [...this.unconfirmed.values()],
      alreadyThere: [...this.alreadyThere.values()],
      masks: [...this.noise.masks],
      traceability: this.expectations.traceability(),
    };
  }

  /** `positions` has the tests' places in their recording, where they are not its next ones. */
  async examine(tests: readonly RecordedTest[], positions?: ReadonlyMap<Trace, number>): Promise<void> {
    const traces = await Promise.all(tests.map((test) => this.replay(test)));
    const suspects: { trial: Trial; turn: number }[] = [];
    for (const [index, expected] of tests.entries()) {
      const actual = traces[index];
      if (!actual) continue;
      this.examined.set(expected, cutShort(expected, actual.steps.length));
      this.passed.add(expected);
      this.expectations.note({ expected, actual }, this.harms);
      const suspect = this.symptomOf({ expected, actual });
      if (suspect) suspects.push({ trial: suspect.trial, turn: turnOf(suspect, positions?.get(expected) ?? index) });
    }
    for (const { trial, turn } of suspects.sort((a, b) => a.turn - b.turn)) await this.pursue(trial, turn);
  }

  /** Counts tests that an earlier run found nothing new in. */
  passOver(tests: readonly RecordedTest[]): void {
    for (const test of tests) {
      this.examined.set(test, test);
      this.passed.add(test);
      this.expectations.note({ expected: test, actual: test }, this.harms);
      // This lists again what the golden build itself does wrong.
      this.symptomOf({ expected: test, actual: test });
    }
  }

  private async replay(test: Trace): Promise<Trace | undefined> {
    if (this.trials.alone) return test;
    const { workers, candidate } = this.subjects;
    const safe = test.steps.filter((_, index) => !this.causes.hangsOn(test.steps.slice(0, index + 1)));
    return workers.run(
      candidate,
      { impatient: this.impatient, budget: this.budget, replies: test.replies },
      (session) => play(session, safe, test),
    );
  }

  private readonly harms: Oracle = (actual, expected) =>
    judge(expected, actual, this.noise).differences.filter((difference) => !isCosmetic(difference));

  private readonly compare: Compare = (expected, actual, steps) => {
    const results = this.expectations.oraclesFor(steps);
    const { differences, alreadyThere } = judge(expected, actual, this.noise, results);
    if (this.trials.alone) return alreadyThere;
    for (const difference of alreadyThere) keepShortest(this.alreadyThere, { steps, differences: [difference] });
    return differences;
  };

  private symptomOf(trial: Trial, excused?: ReadonlySet<string>): Sighting | undefined {
    const symptom = firstSymptom(trial.expected, trial.actual, this.compare, this.causes, excused);
    return symptom && { ...symptom, trial };
  }

  /** Follows up one symptom of a test after another, for as long as they are not due to the earlier ones. */
  private async pursue(trial: Trial, turn: number, mayRetry = true): Promise<void> {
    const excused = new Set<string>();
    const triggers = new Set<string>();
    for (let symptom = this.symptomOf(trial); symptom; symptom = this.symptomOf(trial, excused)) {
      const { steps, differences, survivable } = symptom;
      if (!this.causes.absorb(symptom)) {
        this.passed.delete(trial.expected);
        const own = triggers.size > 0 ? await this.withoutTriggers(symptom, triggers) : symptom;
        if (!own) return;
        const masks = this.noise.masks.length;
        const isFlaky = await this.investigate(own, triggers.size > 0 ? new Set() : excused, turn);
        // It was noise, and there may be a real difference behind it.
        if (this.noise.masks.length > masks && !this.sight(trial, symptom, excused)) continue;
        const clean = isFlaky && mayRetry && (await this.withoutFlake(symptom, excused));
        if (clean) return this.pursue(clean, turn, false);
      }
      if (differences.some(({ property }) => property === 'hang')) return this.afterHang(symptom, turn);
      if (differences.some(({ kind }) => kind === 'unreachable')) return;
      for (const difference of differences) excused.add(spotOf(difference));
      if (!survivable) triggers.add(steps.at(-1)?.event ?? '');
    }
  }

  /** What follows a flake would pass for its knock-on, so the rest of the test is judged on a run that lacks it. */
  private async withoutFlake(flake: Sighting, excused: ReadonlySet<string>): Promise<Trial | undefined> {
    const { expected } = flake.trial;
    const isHang = flake.differences.some(({ property }) => property === 'hang');
    const actual = !isHang && flake.steps.length < expected.steps.length ? await this.replay(expected) : undefined;
    return actual && !this.sight({ expected, actual }, flake, excused) ? { expected, actual } : undefined;
  }

  /** If the page was only slow, the rest of the test has yet to be compared. */
  private async afterHang({ steps, differences, trial: { expected } }: Sighting, turn: number): Promise<void> {
    if (
      this.trials.alone ||
      this.causes.hangsOn(steps) ||
      this.causes.absorb({ steps, differences, survivable: false })
    )
      return;
    this.impatient = false;
    const actual = await this.replay(expected);
    if (!actual || actual.observations.at(-1)?.state.length === 0) return;
    for (const difference of differences) this.flaky.delete(spotOf(difference));
    await this.pursue({ expected, actual }, turn);
  }

  /** A symptom that follows a fault is its knock-on, unless it also shows without the event that set that off. */
  private async withoutTriggers(symptom: Symptom, triggers: ReadonlySet<string>): Promise<Sighting | undefined> {
    const [first] = triggers;
    const keys = symptom.differences.map((difference) => `${first}\n${spotOf(difference)}`);
    if (
      this.budget.spent ||
      triggers.has(symptom.steps.at(-1)?.event ?? '') ||
      keys.some((key) => this.knockOns.has(key))
    )
      return undefined;
    const trial = await this.trials.run(
      symptom.steps.filter(({ event }) => !triggers.has(event)),
      { impatient: true },
    );
    const sighting = trial && this.sight(trial, symptom, new Set());
    if (!sighting) for (const key of keys) this.knockOns.add(key);
    return sighting;
  }

  private sight(trial: Trial, like: Symptom, excused: ReadonlySet<string>): Sighting | undefined {
    const spots = new Set(like.differences.map(familySpotOf));
    const found = this.symptomOf(trial, excused);
    return found?.differences.some((difference) => spots.has(familySpotOf(difference))) ? found : undefined;
  }

  /** Gives whether the symptom failed to come again. */
  private async investigate(symptom: Sighting, excused: ReadonlySet<string>, turn: number): Promise<boolean> {
    if (this.budget.spent && (this.causes.count > 0 || this.overtime++ >= MOST_IN_OVERTIME)) {
      keepShortest(this.unconfirmed, symptom);
      return false;
    }
    const { trials, shrinking } = this;
    const sight = (trial: Trial): Sighting | undefined => this.sight(trial, symptom, excused);
    await trials.learnChance(symptom.steps, symptom.trial);
    const confirmed =
      sight(symptom.trial) &&
      (await confirm(symptom, { trials, sight, shrinking, isKnown: (known) => this.causes.absorb(known) }));
    if (confirmed) trials.serverState?.checkSymptom(confirmed, confirmed.trial.expected);
    // With what has been learned of the noise meanwhile, there may be nothing left of it.
    const left = sight(symptom.trial);
    const finding = confirmed ?? (left && this.unrepeatedCrash(left));
    if (finding) this.causes.add({ ...finding, turn, isUnrepeated: !confirmed });
    else if (left) keepShortest(this.flaky, left);
    return !confirmed && left !== undefined;
  }

  /** A crash that only the candidate had is a finding even if it does not come again. Silence proves less. */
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

/** By round, and within one the shortest first: they cost least to confirm, and may explain the others. */
function turnOf({ steps }: Symptom, position: number): number {
  const beyondAnyLength = 2 ** 16;
  return (Math.floor(position / ROUND) * beyondAnyLength + steps.length) * ROUND + (position % ROUND);
}

function keepShortest(findings: Map<string, Finding>, { steps, differences }: Omit<Symptom, 'survivable'>): void {
  const spot = differences[0] ? spotOf(differences[0]) : '';
  if (steps.length < (findings.get(spot)?.steps.length ?? Number.POSITIVE_INFINITY))
    findings.set(spot, findingOf(steps, differences));
}
