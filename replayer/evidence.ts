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
import type { Evidence, Shot } from '../src/model/evidence.ts';
import type { Difference, Finding } from '../src/model/finding.ts';
import { CRASH_KINDS, effectWidget, isEffect, type State } from '../src/model/state.ts';
import type { Trace } from '../src/model/suite.ts';
import type { Expectation, Move, Transcript } from '../src/model/transcript.ts';
import type { Trial } from './causes.ts';
import { type Claim, claimAgainst } from './claims.ts';
import { prefixOf } from './prefix.ts';
import { Scribe } from './scribe.ts';
import { type Dictation, expectationsOf, transcribe } from './transcribe.ts';
import { otherSeedFor, type Subjects } from './trials.ts';

const MOST = { expectations: 3, outlines: 30 };

/** What one build showed of a finding. */
interface Showing {
  transcript: Transcript;
  /** For the claims about widgets that the build has, and for the others. */
  own: Expectation[];
  others: Expectation[];
  shot?: Shot;
}

/** Puts a finding into the forms that a person needs: pictures, a trace, and the words of a spec. */
export class Inquest {
  private readonly expected: Trace;
  private readonly golden: State;
  private readonly candidate: State;
  private readonly changes: Change[];
  private readonly trial: Trial;

  constructor(
    private readonly finding: Finding,
    shown: Trial,
    private readonly rules: Rules,
  ) {
    const trial = withExpectedResults(shown, finding);
    this.trial = trial;
    const { length } = finding.steps;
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

  /** Takes the steps once more on each build that is live. */
  async hold({ workers, golden, candidate }: Subjects, withTrace: boolean): Promise<Omit<Evidence, 'reach'>> {
    const traces: Uint8Array[] = [];
    const keepTrace = withTrace && !this.hangs ? (zip: Uint8Array): void => void traces.push(zip) : undefined;
    const show = (build: Build, isGolden: boolean, options: RunOptions): Promise<Showing> =>
      workers.run(build, { ...options, onShow: true, impatient: this.hangs }, (session) =>
        this.show(session, isGolden),
      );
    const [right, wrong] = await Promise.all([
      golden && golden !== candidate ? show(golden, true, { seed: otherSeedFor(this.expected) }) : undefined,
      show(candidate, false, { keepTrace, replies: this.expected.replies }),
    ]);
    return {
      shots: { golden: right?.shot, candidate: wrong.shot },
      transcript: this.transcriptOf(right, wrong),
      trace: traces.at(-1),
    };
  }

  /** With no browser, a widget goes by its role and words, and no locator is tried. */
  async fromRecords(): Promise<Transcript> {
    return this.transcriptOf(undefined, await this.show(undefined, false));
  }

  private transcriptOf(right: Showing | undefined, wrong: Showing): Transcript {
    const moves = (right ?? wrong).transcript;
    const found = [...(right?.own ?? wrong.others), ...wrong.own];
    return moves.map((move, taken) => (taken < moves.length - 1 ? move : this.lastMove(move, found)));
  }

  private get hangs(): boolean {
    return this.finding.differences.some(({ property }) => property === 'hang' || property === 'page crash');
  }

  private changesAfter(taken: number): Change[] {
    const [expected, actual] = [this.trial.expected.observations[taken], this.trial.actual.observations[taken]];
    return expected && actual?.state.length ? changesBetween(expected.state, actual.state, this.rules) : [];
  }

  private async show(session: Session | undefined, isGolden: boolean): Promise<Showing> {
    const { expected, rules } = this;
    const stopsBefore = this.hangs && !isGolden ? expected.steps.length : undefined;
    const choose: Dictation['choose'] = (claims, taken) => this.checkpointAmong(claims, taken);
    const transcript = await transcribe(session, { expected, rules, isGolden, choose, stopsBefore });
    const last = expected.observations.at(-1);
    const scribe = last && new Scribe(session, last, rules, isGolden);
    const claims = this.changes.map((change) => claimAgainst(change, this.golden, this.candidate));
    const put = async (state: State): Promise<Expectation[]> =>
      scribe
        ? expectationsOf(
            scribe,
            claims.filter(({ among }) => among === state),
            MOST.expectations,
          )
        : [];
    return {
      transcript,
      own: await put(isGolden ? this.golden : this.candidate),
      others: isGolden ? [] : await put(this.golden),
      shot: await session?.exhibit.shoot(this.outlined(session, isGolden)),
    };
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

  private lastMove(move: Move, found: Expectation[]): Move {
    const crashes = this.finding.differences.flatMap((difference) => this.noCrash(difference));
    const own = [...crashes.slice(0, 1), ...(crashes.length > 0 ? [] : found.slice(0, MOST.expectations))];
    const before = this.expected.observations.at(-2)?.state ?? [];
    const changesNothing =
      crashes.length === 0 && this.changes.length > 0 && this.changes.every((change) => heldBefore(change, before));
    const requests = changesNothing ? this.golden.filter(({ role }) => role === 'request') : [];
    return {
      ...move,
      changesNothing,
      awaits: requests.map((request) => stableParts(request, 'name', this.rules)),
      expectations: own.length > 0 && !changesNothing ? own : [...move.expectations, ...own],
    };
  }

  private noCrash({ kind, property, actual = '' }: Difference): Expectation[] {
    const crash = CRASH_KINDS.find((known) => kind === 'crash' && known === property);
    if (!crash) return [];
    const isShared = this.trial.expected !== this.trial.actual && this.expected.observations.at(-1)?.crashes.length;
    // Where the golden build throws too, only the message tells the two apart.
    const message = stableParts(effectWidget('brief message', actual.replace(/^\w*Error: /, '')), 'name', this.rules);
    return [{ of: 'no crash', kind: crash, message: isShared ? message : undefined }];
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

/** Whether the golden build was already so before the step. A spec that looked at once would pass on a slow fault. */
function heldBefore(change: Change, before: State): boolean {
  const { widget } = change;
  if (isEffect(widget)) return false;
  const there = before.filter(({ place }) => place === widget.place);
  if (change.property === 'presence' && change.added) return !there.some(({ id }) => id === widget.id);
  const property = change.property === 'presence' || change.property === 'order' ? 'id' : change.property;
  return there.some((earlier) => earlier[property] === widget[property]);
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
