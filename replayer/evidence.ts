import {
  type Change,
  changesBetween,
  counterparts,
  indexesOn,
  RESULT,
  type Rules,
  stableParts,
} from '../oracles/index.ts';
import type { Build } from '../src/browser/build.ts';
import type { Session } from '../src/browser/session.ts';
import type { RunOptions } from '../src/browser/workers.ts';
import { uniqueBy } from '../src/model/collections.ts';
import type { Evidence, Shot } from '../src/model/evidence.ts';
import type { Finding } from '../src/model/finding.ts';
import { CRASH_KINDS, type Observation, type State } from '../src/model/state.ts';
import type { Trace } from '../src/model/suite.ts';
import { type Expectation, isOfState, type Proof, type Transcript, type Wording } from '../src/model/transcript.ts';
import type { Trial } from './causes.ts';
import { type Claim, claimAgainst } from './claims.ts';
import { crashExpectations, holdsIn } from './effect-expectations.ts';
import { prefixOf } from './prefix.ts';
import { type Choices, choicesFor, narrowed, plainestOf, tried } from './proof.ts';
import type { Scribe } from './scribe.ts';
import { type Dictation, transcribe } from './transcribe.ts';
import { otherSeedFor, type Subjects } from './trials.ts';

const MOST = { outlines: 30, replies: 5 };

/** What one build showed of a finding. */
interface Showing {
  transcript: Transcript;
  /** The assertions that are left after this build has been tried. */
  choices: Choices;
  /** Whether it got as far as the finding. */
  isTried: boolean;
  isShut: boolean;
  shot?: Shot;
}

/** Gives the assertions that a build leaves, at the moment at which the finding is judged. */
type Inspection = (scribe: Scribe) => Promise<Choices>;

/** Puts a finding into the forms that a person needs: pictures, a trace, and the words of a spec. */
export class Inquest {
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
    this.changes = own.length > 0 || finding.kind !== 'state' ? [...new Set(own)] : all;
  }

  /**
   * Takes the steps once more on each build that is live. Assertions are made up on one build and tried on the other,
   * since what guirip sees is not always what a locator or a matcher does.
   */
  async hold(
    { workers, golden, candidate }: Subjects,
    wanted: { trace: boolean; spec: boolean },
  ): Promise<Omit<Evidence, 'reach'>> {
    const traces: Uint8Array[] = [];
    const keepTrace = wanted.trace && !this.hangs ? (zip: Uint8Array): void => void traces.push(zip) : undefined;
    const show = (build: Build, options: RunOptions, inspect: Inspection): Promise<Showing> =>
      workers.run(build, { ...options, onShow: true, impatient: this.hangs }, (session) =>
        this.show(session, build !== candidate, wanted.spec ? inspect : undefined),
      );
    const onGolden = async (choicesOn: Inspection): Promise<Showing | undefined> =>
      golden && golden !== candidate
        ? show(golden, { seed: otherSeedFor(this.expected) }, async (scribe) =>
            tried(await choicesOn(scribe), scribe, 'passes'),
          )
        : undefined;

    const right = await onGolden((scribe) => this.choices(scribe));
    let isFromGolden = false;
    const wrong = await show(candidate, { keepTrace, replies: this.expected.replies }, async (scribe) => {
      const proven = await tried(right?.choices ?? [], scribe, 'fails');
      isFromGolden = proven.length > 0;
      return isFromGolden ? proven : tried(await this.choices(scribe), scribe, 'fails');
    });
    const again = isFromGolden || wrong.choices.length === 0 ? undefined : await onGolden(async () => wrong.choices);
    const triedOn: Proof['triedOn'] = [];
    if ((again ?? right)?.isTried) triedOn.push('golden');
    // A page that hangs answers no assertion, as the finding's own runs have shown.
    if (wrong.isTried || this.hangs) triedOn.push('candidate');
    const proof = {
      expectations: plainestOf((again ?? wrong).choices),
      triedOn,
      isShut: wrong.isShut || Boolean(right?.isShut),
    };
    return {
      shots: { golden: right?.shot, candidate: wrong.shot },
      transcript: this.withProof((right ?? wrong).transcript, proof),
      trace: traces.at(-1),
    };
  }

  /** With no browser, a widget goes by its role and words, and no locator is tried. */
  async fromRecords(): Promise<Transcript> {
    const { transcript, choices } = await this.show(undefined, false, (scribe) => this.choices(scribe));
    return this.withProof(transcript, { expectations: plainestOf(choices), triedOn: [], isShut: false });
  }

  private get hangs(): boolean {
    return this.finding.differences.some(({ property }) => property === 'hang' || property === 'page crash');
  }

  private changesAfter(taken: number): Change[] {
    const [expected, actual] = [this.trial.expected.observations[taken], this.trial.actual.observations[taken]];
    return expected && actual?.state.length ? changesBetween(expected.state, actual.state, this.rules) : [];
  }

  private async show(session: Session | undefined, isGolden: boolean, inspect?: Inspection): Promise<Showing> {
    const { expected, rules } = this;
    const found = { choices: [] as Choices, isTried: false };
    const dictation: Dictation = {
      expected,
      rules,
      isGolden,
      stopsBefore: this.hangs && !isGolden ? expected.steps.length : undefined,
      choose: (claims, taken) =>
        inspect && taken <= this.judgedAt ? this.checkpointAmong(claims, taken) : { claims, most: 0 },
      inspect: async (scribe, taken) => {
        if (inspect && taken === this.judgedAt)
          Object.assign(found, { choices: await inspect(scribe), isTried: scribe.isLive });
      },
    };
    const transcript = await transcribe(session, dictation);
    const outlined = session ? this.outlined(session, isGolden) : [];
    const isShut = (await session?.exhibit.isAnyShut(outlined)) ?? false;
    return { transcript, ...found, isShut, shot: await session?.exhibit.shoot(outlined) };
  }

  /** All the ways to assert the finding that do not go against what its own runs have shown. */
  private async choices(scribe: Scribe): Promise<Choices> {
    const { finding, trial, judgedAt } = this;
    const step = finding.steps[judgedAt];
    if (step) return [await scribe.prerequisites(step)];
    const crashes = finding.differences.flatMap(({ kind, property, actual = '' }) =>
      CRASH_KINDS.filter((crash) => kind === 'crash' && crash === property).map((crash) =>
        crashExpectations(crash, actual, (widget, part) => scribe.wording(widget, part)),
      ),
    );
    const claims = this.changes.map((change) => claimAgainst(change, this.golden, this.candidate));
    const [right, wrong] = [trial.expected, trial.actual].map(({ observations }) => observations[judgedAt]);
    const holds = (way: Expectation, seen?: Observation): boolean | undefined =>
      seen && !isOfState(way) ? holdsIn(way, seen) : undefined;
    return narrowed(
      crashes.length > 0 ? crashes : await choicesFor(claims, scribe),
      (way) => holds(way, wrong) !== true && (right === wrong || holds(way, right) !== false),
    );
  }

  /** One thing that both builds show after a step, for the spec to wait on. A widget to act on next is such a thing. */
  private checkpointAmong(claims: Claim[], taken: number): { claims: Claim[]; most: number } {
    const { steps, observations } = this.expected;
    const [step, next] = [steps[taken - 1], steps[taken]];
    const bringsNext = next?.widget && !observations[taken - 1]?.state.some(({ id }) => id === next.widget);
    const differing = new Set(this.changesAfter(taken).map(({ widget }) => widget.place));
    const isEcho = ({ widget }: Claim): boolean => widget.id === step?.widget && step.gesture !== 'click';
    const shared = claims.filter((claim) => !differing.has(claim.widget.place) && !isEcho(claim));
    return { claims: shared, most: bringsNext ? 0 : 1 };
  }

  private withProof(transcript: Transcript, proof: Proof): Transcript {
    const isOfPage = proof.expectations.some(isOfState);
    return transcript.map((move, taken) =>
      taken === this.judgedAt
        ? { ...move, proof, awaits: isOfPage ? this.requests() : [], expectations: isOfPage ? move.expectations : [] }
        : move,
    );
  }

  /** A page may be right until a reply comes. */
  private requests(): Wording[] {
    const requests = this.trial.expected.observations[this.judgedAt]?.state.filter(({ role }) => role === 'request');
    const names = (requests ?? []).map((request) => stableParts(request, 'name', this.rules));
    return uniqueBy(names, String).slice(0, MOST.replies);
  }

  /** Where the widgets that differ stand in the session's state. */
  private outlined({ view }: Session, isGolden: boolean): number[] {
    const twins = counterparts(isGolden ? this.golden : this.candidate, view.observation.state);
    return indexesOn(isGolden ? 'golden' : 'candidate', this.changes)
      .slice(0, MOST.outlines)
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
