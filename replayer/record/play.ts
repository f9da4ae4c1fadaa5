import { counterparts, undrawnFringes, withoutOtherFetching } from '../../oracles/index.ts';
import type { Session, WidgetFinder } from '../../src/browser/runner.ts';
import type { Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { indexOfWidget, type State } from '../../src/model/state.ts';
import { ROW_NOT_DRAWN, type Trace } from '../../src/model/suite.ts';
import { saysChangePassword, saysEndAccount, saysLogout } from '../../src/safety/words.ts';

/**
 * Takes the steps as they are, with no repair. Given the golden build's trace, each widget is the
 * counterpart of the one acted on there, so a test goes on past a widget that was renamed or moved.
 */
export async function play(session: Session, steps: readonly Step[], golden?: Trace, budget?: Budget): Promise<Trace> {
  for (const [index, step] of steps.entries())
    if (budget?.spent || !(await playStep(session, step, golden?.observations[index]?.state))) break;
  const trace = { ...session.trace(), stuck: session.stuck };
  return golden ? withoutOtherFetching(trace, golden) : trace;
}

/** `expected` is the state in which the golden build took the step. */
export function playStep(session: Session, step: Step, expected?: State): Promise<boolean> {
  const actual = session.view.observation.state;
  if (!expected) return session.take(step);
  return session.take(step, (id, nth) => standIn(expected, actual, indexOfWidget(expected, id, nth)));
}

/** A control that now ends the session or the account may stand where a harmless one did, and is not pressed for it. */
function standIn(expected: State, actual: State, index: number): ReturnType<WidgetFinder> {
  const twins = counterparts(expected, actual);
  if (undrawnFringes(expected, actual, twins).inGolden.has(index)) return ROW_NOT_DRAWN;
  const found = twins[index] ?? -1;
  const [was = '', is = ''] = [expected[index], actual[found]].map((widget) => widget?.name ?? widget?.text);
  return was !== is && [saysLogout, saysEndAccount, saysChangePassword].some((says) => says(is) && !says(was))
    ? -1
    : found;
}
