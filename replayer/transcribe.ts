import type { Rules } from '../oracles/index.ts';
import type { Session } from '../src/browser/session.ts';
import { indexOfWidget, type Observation } from '../src/model/state.ts';
import type { Trace } from '../src/model/suite.ts';
import type { Expectation, Move, Transcript } from '../src/model/transcript.ts';
import { type Claim, claimsOfStep } from './claims.ts';
import { playStep } from './play.ts';
import { withoutRepeats } from './proof.ts';
import { Scribe } from './scribe.ts';

/** A claim may fail to be put, so a few more are tried than are wanted. */
const SPARE_CLAIMS = 3;

export interface Dictation {
  /** What the golden build showed. */
  expected: Trace;
  rules: Rules;
  /** Whether the session is on the golden build. */
  isGolden: boolean;
  /** Chooses among the claims about what step number `taken` changed, and says how many are wanted. */
  choose(claims: Claim[], taken: number): { claims: Claim[]; most: number };
  /** A step that would hang the page is written down and not taken. */
  stopsBefore?: number;
  /** Is called after the load and after each step, while the build is still at that moment. */
  inspect?(scribe: Scribe, taken: number): Promise<void>;
}

/** Takes a test's steps, where there is a session, and notes how a spec would find each widget and what it should expect. */
export async function transcribe(session: Session | undefined, dictation: Dictation): Promise<Transcript> {
  const { expected, rules, isGolden, choose, stopsBefore, inspect } = dictation;
  const moves: Move[] = [];
  let before: { scribe: Scribe; observation: Observation } | undefined;
  for (const [taken, observation] of expected.observations.entries()) {
    const step = expected.steps[taken - 1];
    const find = async (id: string | undefined, nth?: number): Promise<Move['at']> =>
      id === undefined
        ? undefined
        : before?.scribe.target(
            indexOfWidget(before.observation.state, id, nth),
            /click|hover|drag/.test(step?.gesture ?? ''),
          );
    const targets = { at: await find(step?.widget, step?.nth), onto: await find(step?.onto) };
    const live = taken === stopsBefore ? undefined : session;
    if (live && step) await playStep(live, step, before?.observation.state);
    await session?.markInTrace(step?.label ?? 'load the page');

    const { state } = observation;
    const scribe = new Scribe(live, observation, rules, isGolden);
    const { claims, most } = choose(before ? claimsOfStep(before.observation.state, state, rules) : [], taken);
    moves.push({
      step,
      ...targets,
      windows: state.filter(({ role }) => role === 'page').length || 1,
      opensDialog: state.some(({ role }) => role === 'native dialog'),
      upload: await session?.exhibit.upload(),
      awaits: [],
      expectations: await expectationsOf(scribe, claims, most),
      ...(!step && { plainFields: session?.exhibit.plainFields() }),
    });
    await inspect?.(scribe, taken);
    before = { scribe, observation };
  }
  return moves;
}

/** Takes each claim in its plainest form, and leaves out one that the build itself does not pass. */
async function expectationsOf(scribe: Scribe, claims: Claim[], most: number): Promise<Expectation[]> {
  let found: Expectation[] = [];
  for (const claim of claims.slice(0, most + SPARE_CLAIMS)) {
    if (found.length >= most) break;
    const { done, value } = await scribe.expectations(claim).next();
    if (!done && (await scribe.holds(value)) !== false) found = withoutRepeats([...found, value]);
  }
  return found;
}
