import { counterpart } from '../oracles/index.ts';
import type { Session } from '../src/browser/session.ts';
import type { Step } from '../src/model/action.ts';
import { indexOfWidget, type State } from '../src/model/state.ts';
import type { Trace } from '../src/model/suite.ts';

/**
 * Takes the steps as they are, with no repair. Given the golden build's trace, each widget is the
 * counterpart of the one acted on there, so a test goes on past a widget that was renamed or moved.
 */
export async function play(session: Session, steps: readonly Step[], golden?: Trace): Promise<Trace> {
  for (const [index, step] of steps.entries())
    if (!(await playStep(session, step, golden?.observations[index]?.state))) break;
  return { ...session.trace(), stuck: session.stuck };
}

/** `expected` is the state in which the golden build took the step. */
export function playStep(session: Session, step: Step, expected?: State): Promise<boolean> {
  const actual = session.view.observation.state;
  return session.take(
    step,
    expected && ((id, nth): number => counterpart(expected, actual, indexOfWidget(expected, id, nth))),
  );
}
