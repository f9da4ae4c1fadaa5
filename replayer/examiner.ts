import { findingOf, judge } from '../oracles/index.ts';
import type { Build } from '../src/browser/build.ts';
import type { RunOptions, Workers } from '../src/browser/workers.ts';
import type { Step } from '../src/model/action.ts';
import type { Budget } from '../src/model/budget.ts';
import type { Finding, Verdict } from '../src/model/finding.ts';
import type { RecordedTest, Trace } from '../src/model/suite.ts';
import { Causes, type Symptom, spotOf } from './causes.ts';
import type { Noise } from './noise.ts';
import { play } from './play.ts';
import { shrink } from './shrink.ts';
import { type Compare, firstSymptom } from './symptoms.ts';

/** After shrinking, a symptom must show in each of these runs. Chance alone passes them all too seldom to matter. */
const CONFIRMATIONS: RunOptions[] = [{ fresh: true }, {}, {}];

/** Seeds that tell which values on the golden build come from its random numbers. */
const OTHER_SEEDS = [7919, 104_729, 1_299_709];

/** Shrinking stops a little early, so that what it has can still be confirmed. */
const SHRINKING_SHARE = 0.94;
const MOST_IN_OVERTIME = 2;

export interface Subjects {
  workers: Workers;
  /** Absent when there is only a recording. */
  golden?: Build;
  /** The golden build itself when there is one target: then only crashes and broken invariants count. */
  candidate: Build;
}

interface Sighting extends Symptom {
  expected: Trace;
}

/** Replays tests on the candidate, and turns differences into confirmed, shrunk findings. */
export class Examiner {
  /** The tests that have been judged, as far as the candidate took them. */
  readonly examined: RecordedTest[] = [];
  private readonly causes = new Causes();
  private readonly flaky = new Map<string, Finding>();
  private readonly alreadyThere = new Map<string, Finding>();
  private readonly unconfirmed = new Map<string, Finding>();
  private readonly alone: boolean;
  private readonly shrinking: Budget;
  private overtime = 0;

  constructor(
    private readonly subjects: Subjects,
    private readonly noise: Noise,
    private readonly budget: Budget,
  ) {
    this.alone = subjects.golden === subjects.candidate;
    this.shrinking = budget.share(SHRINKING_SHARE);
  }

  verdict(): Verdict {
    return {
      findings: this.causes.findings(),
      flaky: [...this.flaky.values()],
      unconfirmed: [...this.unconfirmed.values()],
      alreadyThere: [...this.alreadyThere.values()],
      masks: [...this.noise.masks],
    };
  }

  async examine(tests: readonly RecordedTest[]): Promise<void> {
    const { workers, candidate } = this.subjects;
    const { budget } = this;
    const replay = async (test: Trace): Promise<Trace | undefined> => {
      if (this.alone) return test;
      const safe = test.steps.filter((_, index) => !this.causes.hangsOn(test.steps.slice(0, index + 1)));
      return workers.run(candidate, { impatient: true, budget }, (session) => play(session, safe, test));
    };
    const traces = await Promise.all(tests.map(replay));
    const suspects: { test: Trace; trace: Trace; depth: number }[] = [];
    for (const [index, test] of tests.entries()) {
      const trace = traces[index];
      if (!trace) continue;
      this.examined.push(cutShort(test, trace.steps.length));
      const symptom = firstSymptom(test, trace, this.compare, this.causes);
      if (symptom) suspects.push({ test, trace, depth: symptom.steps.length });
    }
    // The shortest cost least to confirm, and may explain the others.
    for (const { test, trace } of suspects.sort((a, b) => a.depth - b.depth)) await this.pursue(test, trace);
  }

  private readonly compare: Compare = (expected, actual, steps) => {
    const { differences, alreadyThere } = judge(this.alone ? actual : expected, actual, this.noise);
    if (this.alone) return alreadyThere;
    for (const difference of alreadyThere)
      keepShortest(this.alreadyThere, { steps, differences: [difference], survivable: true });
    return differences;
  };

  /** Follows up a test's symptoms, for as long as what comes after them still says something. */
  private async pursue(test: Trace, trace: Trace): Promise<void> {
    const excused = new Set<string>();
    for (;;) {
      const symptom = firstSymptom(test, trace, this.compare, this.causes, excused);
      if (!symptom || this.causes.absorb(symptom)) return;
      // A run must not pass only because time ran out between seeing a difference and confirming it.
      if (this.budget.spent && (this.causes.count > 0 || this.overtime++ >= MOST_IN_OVERTIME))
        return keepShortest(this.unconfirmed, symptom);
      const outcome = await this.investigate(symptom, test, trace, excused);
      if (outcome !== 'noise' && !symptom.survivable) return;
      if (outcome !== 'noise') for (const difference of symptom.differences) excused.add(spotOf(difference));
    }
  }

  private async investigate(
    symptom: Symptom,
    test: Trace,
    trace: Trace,
    excused: ReadonlySet<string>,
  ): Promise<'noise' | 'flaky' | 'finding'> {
    const masks = this.noise.masks.length;
    const spots = new Set(symptom.differences.map(spotOf));
    const sight = (expected: Trace, actual: Trace): Sighting | undefined => {
      const found = firstSymptom(expected, actual, this.compare, this.causes, excused);
      return found?.differences.some((difference) => spots.has(spotOf(difference)))
        ? { ...found, expected }
        : undefined;
    };
    const attempt = async (
      steps: readonly Step[],
      options: RunOptions,
      earlier?: Trace,
    ): Promise<Sighting | undefined> => {
      const expected = (await this.runGolden(steps, options, earlier)) ?? prefixOf(test, steps.length);
      if (expected.steps.length < steps.length) return undefined;
      return sight(expected, this.alone ? expected : await this.runCandidate(expected, options));
    };
    const isNoise = (): boolean => this.noise.masks.length > masks && !sight(test, trace);

    await this.learnChance(symptom, test, trace);
    if (isNoise()) return 'noise';
    const hangs = symptom.differences.some(({ property }) => property === 'hang');
    let sighting = await attempt(symptom.steps, { impatient: hangs }, test);
    if (sighting && this.subjects.golden)
      sighting = await shrink(
        sighting,
        (steps) => attempt(steps, { impatient: hangs }),
        () => !this.shrinking.spent,
      );
    if (sighting && this.causes.absorb(sighting)) return 'finding';
    for (const options of hangs ? CONFIRMATIONS.slice(0, 1) : CONFIRMATIONS)
      sighting &&= await attempt(sighting.steps, options, sighting.expected);

    if (isNoise()) return 'noise';
    const confirmed = sighting ?? this.unrepeatedCrash(symptom);
    if (confirmed)
      this.causes.add({ steps: confirmed.steps, differences: confirmed.differences, survivable: confirmed.survivable });
    else keepShortest(this.flaky, symptom);
    return confirmed ? 'finding' : 'flaky';
  }

  /** A crash that only the candidate had is a finding even if it does not come again. Silence proves less. */
  private unrepeatedCrash(symptom: Symptom): Symptom | undefined {
    const differences = symptom.differences.filter(
      (difference) =>
        ['exception', 'server error'].includes(difference.property) && !this.alreadyThere.has(spotOf(difference)),
    );
    return differences.length > 0 ? { ...symptom, differences } : undefined;
  }

  /** Seeded values match only while both builds draw alike. Where they do not, those values are noise. */
  private async learnChance({ steps }: Symptom, test: Trace, trace: Trace): Promise<void> {
    const drawAlike = test.observations
      .slice(0, steps.length + 1)
      .every(({ draws }, index) => draws === (trace.observations[index]?.draws ?? draws));
    if (!drawAlike) await Promise.all(OTHER_SEEDS.map((seed) => this.runGolden(steps, { seed }, test)));
  }

  private async runGolden(steps: readonly Step[], options: RunOptions, earlier?: Trace): Promise<Trace | undefined> {
    const { workers, golden } = this.subjects;
    if (!golden) return undefined;
    const trace = await workers.run(golden, { ...options, impatient: this.alone && options.impatient }, (session) =>
      play(session, steps, earlier),
    );
    if (this.alone) return trace;
    this.noise.learnClock(trace);
    if (earlier) this.noise.learn(earlier, trace);
    return trace;
  }

  private runCandidate(expected: Trace, options: RunOptions): Promise<Trace> {
    return this.subjects.workers.run(this.subjects.candidate, options, (session) =>
      play(session, expected.steps, expected),
    );
  }
}

function prefixOf({ steps, observations }: Trace, length: number): Trace {
  return { steps: steps.slice(0, length), observations: observations.slice(0, length + 1) };
}

function cutShort(test: RecordedTest, length: number): RecordedTest {
  if (length === test.steps.length) return test;
  let reached = 0;
  for (const { event } of test.steps.slice(0, length)) if (event === test.ran[reached]) reached++;
  return { row: test.row, ran: test.ran.slice(0, reached), ...prefixOf(test, length) };
}

function keepShortest(findings: Map<string, Finding>, { steps, differences }: Symptom): void {
  const spot = differences[0] ? spotOf(differences[0]) : '';
  if (steps.length < (findings.get(spot)?.steps.length ?? Number.POSITIVE_INFINITY))
    findings.set(spot, findingOf(steps, differences));
}
