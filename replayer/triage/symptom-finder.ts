import { type Approvals, isCosmetic, judge, judgeAfter } from '../../oracles/index.ts';
import type { Step } from '../../src/model/action.ts';
import type { Difference, Finding, Oracle } from '../../src/model/finding.ts';
import type { Expectations } from '../plan/inputs/expectations.ts';
import type { Noise } from '../record/noise.ts';
import { findingFrom, keepShortest, type Sighting, type Trial } from './causes.ts';
import { type Compare, symptomsOf } from './symptoms.ts';

/** Applies the oracles to a trial. It sets aside what is approved, and what the golden build does wrong too. */
export class SymptomFinder {
  readonly alreadyThere = new Map<string, Finding>();
  readonly approved = new Map<string, Finding>();

  /** With one build `alone`, its own faults are the symptoms. */
  constructor(
    private readonly noise: Noise,
    private readonly expectations: Expectations,
    private readonly approvals: Approvals,
    private readonly alone: boolean,
  ) {}

  symptomsOf(trial: Trial): Sighting[] {
    return [...this.eachSymptomOf(trial)];
  }

  /** A step is judged only once its symptom is asked for. */
  eachSymptomOf(trial: Trial): Generator<Sighting> {
    return symptomsOf(trial, this.compare, this.isApproved);
  }

  readonly harms: Oracle = (actual, expected) =>
    judge(expected, actual, this.noise).differences.filter((difference) => !isCosmetic(difference));

  private readonly compare: Compare = (expected, actual, steps) => {
    const results = this.expectations.oraclesFor(steps);
    const { differences, alreadyThere } = judgeAfter(steps, expected, actual, this.noise, results);
    if (this.alone) return alreadyThere;
    for (const difference of alreadyThere) keepShortest(this.alreadyThere, { steps, differences: [difference] });
    return differences;
  };

  private readonly isApproved = (difference: Difference, steps: readonly Step[]): boolean => {
    const { id, title } = this.approvals.of(difference) ?? {};
    if (id !== undefined && steps.length < (this.approved.get(id)?.steps.length ?? Number.POSITIVE_INFINITY))
      this.approved.set(id, { ...findingFrom({ steps, differences: [difference] }), id, title });
    return id !== undefined;
  };
}
