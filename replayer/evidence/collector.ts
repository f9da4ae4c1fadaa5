import { type Change, changesBetween, counterparts, indexesOn, RESULT, type Rules } from '../../oracles/index.ts';
import type { RunOptions } from '../../src/browser/runner.ts';
import type { BrowserSession } from '../../src/browser/session/session.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { Evidence, Shot } from '../../src/model/evidence.ts';
import type { Finding } from '../../src/model/finding.ts';
import { isOutsidePage } from '../../src/model/result-source.ts';
import { type Expectation, isOfState, type Proof, type SpecPlan } from '../../src/model/spec-plan.ts';
import { CRASH_KINDS, type Observation, type State } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { prefixOf } from '../record/prefix.ts';
import { isFatal, type Trial } from '../triage/causes.ts';
import { otherSeedFor, type Subjects } from '../triage/trials.ts';
import type { AssertionBuilder } from './assertion-builder.ts';
import { type Assertion, assertionAgainst } from './assertions.ts';
import { crashExpectations, holdsIn } from './effect-expectations.ts';
import { type Choices, choicesFor, narrowed, plainestOf, tried } from './proof.ts';
import { planSpec, repliesIn, type SpecRequest } from './spec-plan.ts';

const MOST_OUTLINES = 30;

/** What one build showed of a finding. */
interface BuildEvidence {
  specPlan: SpecPlan;
  /** The assertions that are left after this build has been tried. */
  choices: Choices;
  /** Whether it got as far as the finding. */
  isTried: boolean;
  isShut: boolean;
  shot?: Shot;
}

/** Gives the assertions that a build leaves, at the moment at which the finding is judged. */
type Inspection = (assertionBuilder: AssertionBuilder) => Promise<Choices>;

/** Collects a finding's pictures, its trace, and the plan of its spec. */
export class EvidenceCollector {
  private readonly expected: Trace;
  private readonly golden: State;
  private readonly candidate: State;
  private readonly changes: Change[];
  private readonly trial: Trial;
  /** After how many steps the builds differ. A step that cannot be taken is judged before it. */
  private readonly judgedAt: number;

  constructor(
    private readonly finding: Finding,
    shown: Trial,
    private readonly rules: Rules,
  ) {
    const trial = withExpectedResults(shown, finding);
    this.trial = trial;
    const { length } = finding.steps;
    this.judgedAt = finding.kind === 'unreachable' ? length - 1 : length;
    this.expected = prefixOf(trial.expected, length);
    this.golden = trial.expected.observations[length]?.state ?? [];
    this.candidate = trial.actual.observations[length]?.state ?? [];
    const all = this.changesAfter(length);
    const own = finding.differences.flatMap(({ place, property }) =>
      all.filter((change) => change.widget.place === place && change.property === property),
    );
    // What a user's oracle objects to may still show as a difference in state.
    const mayShowOtherwise = finding.kind === 'state' && !finding.differences.every(isOutsidePage);
    this.changes = own.length === 0 && mayShowOtherwise ? all : [...new Set(own)];
  }

  /**
   * Takes the steps once more on each build that is live. Assertions are made up on one build and tried on the other,
   * since what guirip sees is not always what a locator or a matcher does.
   */
  async collect(
    { runner, golden, candidate }: Subjects<BrowserSession>,
    wanted: { trace: boolean; spec: boolean },
  ): Promise<Omit<Evidence, 'reach'>> {
    const traces: Uint8Array[] = [];
    const hangs = isFatal(this.finding);
    const keepTrace = wanted.trace && !hangs ? (zip: Uint8Array): void => void traces.push(zip) : undefined;
    const runOn = (build: Build, options: RunOptions, inspect: Inspection): Promise<BuildEvidence> =>
      runner.run(build, { ...options, onShow: true, impatient: hangs }, (session) =>
        this.collectOn(session, build !== candidate, wanted.spec ? inspect : undefined),
      );
    const onGolden = async (choicesOn: Inspection): Promise<BuildEvidence | undefined> =>
      golden && golden !== candidate
        ? runOn(golden, { seed: otherSeedFor(this.expected) }, async (assertionBuilder) =>
            tried(await choicesOn(assertionBuilder), assertionBuilder, 'passes'),
          )
        : undefined;

    const right = await onGolden((assertionBuilder) => this.choices(assertionBuilder));
    let isFromGolden = false;
    const wrong = await runOn(candidate, { keepTrace, replies: this.expected.replies }, async (assertionBuilder) => {
      const proven = await tried(right?.choices ?? [], assertionBuilder, 'fails');
      isFromGolden = proven.length > 0;
      return isFromGolden ? proven : tried(await this.choices(assertionBuilder), assertionBuilder, 'fails');
    });
    const again = isFromGolden || wrong.choices.length === 0 ? undefined : await onGolden(async () => wrong.choices);
    const triedOn: Proof['triedOn'] = [];
    if ((again ?? right)?.isTried) triedOn.push('golden');
    // A page that hangs answers no assertion, as the finding's own runs have shown.
    if (wrong.isTried || hangs) triedOn.push('candidate');
    const proof = {
      expectations: plainestOf((again ?? wrong).choices),
      triedOn,
      isShut: wrong.isShut || Boolean(right?.isShut),
    };
    return {
      shots: { golden: right?.shot, candidate: wrong.shot },
      specPlan: this.withProof((right ?? wrong).specPlan, proof),
      trace: traces.at(-1),
    };
  }

  /** With no browser, a widget goes by its role and words, and no locator is tried. */
  async fromRecords(): Promise<SpecPlan> {
    const { specPlan, choices } = await this.collectOn(undefined, false, (assertionBuilder) =>
      this.choices(assertionBuilder),
    );
    return this.withProof(specPlan, { expectations: plainestOf(choices), triedOn: [], isShut: false });
  }

  private changesAfter(taken: number): Change[] {
    const [expected, actual] = [this.trial.expected.observations[taken], this.trial.actual.observations[taken]];
    return expected && actual?.state.length ? changesBetween(expected.state, actual.state, this.rules) : [];
  }

  private async collectOn(
    session: BrowserSession | undefined,
    isGolden: boolean,
    inspect?: Inspection,
  ): Promise<BuildEvidence> {
    const { expected, rules } = this;
    const found = { choices: [] as Choices, isTried: false };
    const dictation: SpecRequest = {
      expected,
      rules,
      isGolden,
      stopsBefore: isFatal(this.finding) && !isGolden ? expected.steps.length : undefined,
      choose: (assertions, taken) =>
        inspect && taken <= this.judgedAt ? this.checkpointAmong(assertions, taken) : { assertions, most: 0 },
      inspect: async (assertionBuilder, taken) => {
        if (inspect && taken === this.judgedAt)
          Object.assign(found, { choices: await inspect(assertionBuilder), isTried: assertionBuilder.isLive });
      },
    };
    const specPlan = await planSpec(session, dictation);
    const outlined = session ? this.outlined(session, isGolden) : [];
    const isShut = (await session?.inspector.isAnyShut(outlined)) ?? false;
    return { specPlan, ...found, isShut, shot: await session?.inspector.shoot(outlined) };
  }

  /** All the ways to assert the finding that do not go against what its own runs have shown. */
  private async choices(assertionBuilder: AssertionBuilder): Promise<Choices> {
    const { finding, trial, judgedAt } = this;
    const step = finding.steps[judgedAt];
    if (step) return [await assertionBuilder.prerequisites(step)];
    const crashes = finding.differences.flatMap(({ kind, property, actual = '' }) =>
      CRASH_KINDS.filter((crash) => kind === 'crash' && crash === property).map((crash) =>
        crashExpectations(crash, actual, (widget, part) => assertionBuilder.wording(widget, part)),
      ),
    );
    const assertions = this.changes.map((change) => assertionAgainst(change, this.golden, this.candidate));
    const [right, wrong] = [trial.expected, trial.actual].map(({ observations }) => observations[judgedAt]);
    const holds = (way: Expectation, seen?: Observation): boolean | undefined =>
      seen && !isOfState(way) ? holdsIn(way, seen) : undefined;
    return narrowed(
      crashes.length > 0 ? crashes : await choicesFor(assertions, assertionBuilder),
      (way) => holds(way, wrong) !== true && (right === wrong || holds(way, right) !== false),
    );
  }

  /** One thing that both builds show after a step, for the spec to wait on. A widget to act on next is such a thing. */
  private checkpointAmong(assertions: Assertion[], taken: number): { assertions: Assertion[]; most: number } {
    const { steps, observations } = this.expected;
    const [step, next] = [steps[taken - 1], steps[taken]];
    const bringsNext = next?.widget && !observations[taken - 1]?.state.some(({ id }) => id === next.widget);
    const differing = new Set(this.changesAfter(taken).map(({ widget }) => widget.place));
    const isEcho = ({ widget }: Assertion): boolean => widget.id === step?.widget && step.gesture !== 'click';
    const shared = assertions.filter((assertion) => !differing.has(assertion.widget.place) && !isEcho(assertion));
    return { assertions: shared, most: bringsNext ? 0 : 1 };
  }

  private withProof(specPlan: SpecPlan, proof: Proof): SpecPlan {
    const isOfPage = proof.expectations.some(isOfState);
    return specPlan.map((specStep, taken) =>
      taken === this.judgedAt
        ? {
            ...specStep,
            proof,
            awaits: isOfPage ? repliesIn(this.expected, this.judgedAt, this.rules) : [],
            expectations: isOfPage ? specStep.expectations : [],
          }
        : specStep,
    );
  }

  /** Where the widgets that differ stand in the session's state. */
  private outlined({ view }: BrowserSession, isGolden: boolean): number[] {
    const twins = counterparts(isGolden ? this.golden : this.candidate, view.observation.state);
    return indexesOn(isGolden ? 'golden' : 'candidate', this.changes)
      .slice(0, MOST_OUTLINES)
      .map((index) => twins[index] ?? -1)
      .filter((index) => index > 0);
  }
}

/** With one target, the expected results stand in for the golden build. */
function withExpectedResults(trial: Trial, { steps, differences }: Finding): Trial {
  const results = differences.filter(({ property }) => property === RESULT);
  const last = trial.actual.observations[steps.length];
  if (trial.expected !== trial.actual || results.length === 0 || !last) return trial;
  const state = last.state.map((widget) => {
    const { expected = '', actual } = results.find(({ place }) => place === widget.place) ?? {};
    const property = widget.value === undefined ? 'text' : 'value';
    return actual ? { ...widget, [property]: widget[property]?.replace(actual, () => expected) } : widget;
  });
  const observations = trial.actual.observations.with(steps.length, { ...last, state });
  return { ...trial, expected: { ...trial.actual, observations } };
}
