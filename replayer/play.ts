import { counterpart } from '../oracles/index.ts';
import type { Session } from '../src/browser/session.ts';
import type { Step } from '../src/model/action.ts';
import { indexOfWidget } from '../src/model/state.ts';
import type { Trace } from '../src/model/suite.ts';

/**
 * Takes the steps as they are, with no repair. Given the golden build's trace, each widget is the
 * counterpart of the one acted on there, so a test goes on past a widget that was renamed or moved.
 */
export async function play(session: Session, steps: readonly Step[], golden?: Trace): Promise<Trace> {
  for (const [index, step] of steps.entries()) {
    const expected = golden?.observations[index]?.state;
    const actual = session.view.observation.state;
    const locate =
      expected &&
      ((id: string, nth?: number): number => counterpart(expected, actual, indexOfWidget(expected, id, nth)));
    if (!(await session.take(step, locate))) break;
  }
  return { ...session.trace(), stuck: session.stuck };
}
