import { uniqBy } from 'es-toolkit/array';
import { type Rules, stableParts } from '../../oracles/index.ts';
import { emulationOf } from '../../src/browser/devices.ts';
import type { BrowserSession } from '../../src/browser/session/session.ts';
import { deviceOf, parseDevice } from '../../src/model/device.ts';
import { awaitedAfter, endpointOf } from '../../src/model/disruption.ts';
import type { Disruption } from '../../src/model/fate.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { Wording } from '../../src/model/patterns.ts';
import type { Expectation, SpecPlan, SpecStep } from '../../src/model/spec-plan.ts';
import { indexOfWidget, type Observation, type State, type Widget } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { playStep } from '../record/play.ts';
import { AssertionBuilder } from './assertion-builder.ts';
import { type Assertion, assertionsOfStep } from './assertions.ts';
import { withoutRepeats } from './proof.ts';

/** Not every assertion can be written in a spec, so a few more are tried than are wanted. */
const SPARE_ASSERTIONS = 3;

const MOST_REPLIES = 5;

/** Reads are not compared, so nothing has learned whether such a part of an address varies. */
const LONG_CODE = /(?=[\w-]*\d)[\w-]{8,}/;

export interface SpecRequest {
  /** What the golden build showed. */
  expected: Trace;
  rules: Rules;
  /** Whether the session is on the golden build. */
  isGolden: boolean;
  /** Chooses among the assertions about what step number `taken` changed, and says how many are wanted. */
  choose(assertions: Assertion[], taken: number): { assertions: Assertion[]; most: number };
  /** A step that would hang the page is written down and not taken. */
  stopsBefore?: number;
  /** Is called after the load and after each step, while the build is still at that moment. */
  inspect?(assertionBuilder: AssertionBuilder, taken: number): Promise<void>;
}

/** Takes a test's steps, where there is a session, and notes how a spec would find each widget and what it should expect. */
export async function planSpec(session: BrowserSession | undefined, request: SpecRequest): Promise<SpecPlan> {
  const { expected, rules, isGolden, choose, stopsBefore, inspect } = request;
  const specSteps: SpecStep[] = [];
  let before: { assertionBuilder: AssertionBuilder; observation: Observation } | undefined;
  for (const [taken, observation] of expected.observations.entries()) {
    const step = expected.steps[taken - 1];
    const find = async (id: string | undefined, nth?: number): Promise<SpecStep['at']> =>
      id === undefined
        ? undefined
        : before?.assertionBuilder.target(
            indexOfWidget(before.observation.state, id, nth),
            step !== undefined && GESTURES[step.gesture].pointer !== 'unused',
          );
    const targets = { at: await find(step?.widget, step?.nth), onto: await find(step?.onto) };
    const live = taken === stopsBefore ? undefined : session;
    if (live && step) await playStep(live, step, before?.observation.state);
    await session?.markInTrace(step?.label ?? 'load the page');

    const { state } = observation;
    const device = step && deviceOf([step]);
    const assertionBuilder = new AssertionBuilder(live, observation, rules, isGolden);
    const { assertions, most } = choose(before ? assertionsOfStep(before.observation.state, state, rules) : [], taken);
    const isWaiting = awaitedAfter(expected.steps.slice(0, taken)).length > 0;
    specSteps.push({
      step,
      ...targets,
      windows: state.filter(({ role }) => role === 'page').length || 1,
      opensDialog: state.some(({ role }) => role === 'native dialog'),
      upload: await session?.inspector.upload(),
      ...((await session?.inspector.usesFilePickers()) && { usesFilePickers: true }),
      ...(device && { emulation: emulationOf(parseDevice(device)) }),
      awaits: isWaiting ? repliesIn(expected, taken, rules) : [],
      ...(isWaiting && step?.optional && { mayBeRefused: true }),
      ...(step?.disruption && { disruptedCalls: callsTo(step.disruption, state).length }),
      expectations: await expectationsOf(assertionBuilder, assertions, most),
      ...(!step && { plainFields: session?.inspector.plainFields() }),
    });
    await inspect?.(assertionBuilder, taken);
    before = { assertionBuilder, observation };
  }
  return specSteps;
}

/** The requests whose replies come in a step. A page may be right until they do. */
export function repliesIn({ steps, observations }: Trace, taken: number, rules: Rules): Wording[] {
  const state = observations[taken]?.state ?? [];
  const unanswered = awaitedAfter(steps.slice(0, taken)).filter(({ fate }) => fate === 'unanswered');
  const disrupted = [steps[taken - 1]?.disruption ?? [], unanswered].flat().flatMap((one) => callsTo(one, state));
  const names = state
    .filter((widget) => widget.role === 'request' && !disrupted.includes(widget))
    .map((request) => stableParts(request, 'name', rules).flatMap((part) => part.split(LONG_CODE)));
  return uniqBy(names, String).slice(-MOST_REPLIES);
}

function callsTo({ request }: Disruption, state: State): Widget[] {
  return state.filter(({ role, name = '' }) => role === 'request' && endpointOf(name) === endpointOf(request));
}

/** Takes each assertion in its plainest form, and leaves out one that the build itself does not pass. */
async function expectationsOf(
  assertionBuilder: AssertionBuilder,
  assertions: Assertion[],
  most: number,
): Promise<Expectation[]> {
  let found: Expectation[] = [];
  for (const assertion of assertions.slice(0, most + SPARE_ASSERTIONS)) {
    if (found.length >= most) break;
    const { done, value } = await assertionBuilder.expectations(assertion).next();
    if (!done && (await assertionBuilder.holds(value)) !== false) found = withoutRepeats([...found, value]);
  }
  return found;
}
