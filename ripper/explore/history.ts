import type { Session } from '../../src/browser/runner.ts';
import { chainThrough, type StepOrder } from '../graph/chain.ts';
import type { ModelBuilder } from './model-builder.ts';
import type { Path } from './paths.ts';

/** An event may need one of so many of the latest changes. */
const MOST_SUSPECTS = 3;

/** A test so far: one view for the load, then one for each step. */
export type History = Pick<Session, 'steps' | 'views'>;

/** The indexes of the steps that may have changed the app's state. */
function changesIn({ steps }: History, modelBuilder: ModelBuilder): number[] {
  return steps.flatMap(({ event }, index) =>
    modelBuilder.events.has(event) && !modelBuilder.isMove(event) ? index : [],
  );
}

/** Whether the test has changed nothing that a test along the path would not, which fills in forms on its way. */
export function keepsTo(path: Path, history: History, modelBuilder: ModelBuilder): boolean {
  const formOf = (event: string): string | undefined => modelBuilder.events.get(event)?.form;
  const forms = new Set(path.flatMap((event) => (modelBuilder.events.get(event)?.submits && formOf(event)) || []));
  const left = [...path];
  return changesIn(history, modelBuilder).every((index) => {
    const { event = '' } = history.steps[index] ?? {};
    return left.includes(event) ? left.splice(left.indexOf(event), 1).length > 0 : forms.has(formOf(event) ?? '');
  });
}

/** The path to the test's last step, and that step. */
export function directPath({ steps }: History, modelBuilder: ModelBuilder): Path {
  const last = steps.at(-1)?.event;
  return last === undefined ? [] : [...modelBuilder.paths.to(last), last];
}

/** Whether the event could be performed earlier in the test. Then the last step only left it on show, or led back to it. */
export function wasOpenBefore(event: string, { views }: History, modelBuilder: ModelBuilder): boolean {
  return views.findLastIndex((view, index) => index < views.length - 1 && modelBuilder.open(view, event)) >= 0;
}

/** Paths to what the test shows now that take in ever more of its changes, and last all of them. */
export function pathsThroughChanges(history: History, modelBuilder: ModelBuilder): Path[] {
  const events = history.steps.map(({ event }) => event);
  const { views } = history;
  const pages = views.map((view) => modelBuilder.pageIn(view));
  const order: StepOrder = {
    wasPossible: (step, taken) => Boolean(views[taken] && modelBuilder.open(views[taken], events[step] ?? '')),
    leftPage: (step) => pages[step] !== pages[step + 1],
  };
  /** The steps at the `kept` indexes and the last one, with what leads from each to the next. */
  const through = (kept: number[]): Path => {
    const [first = 0] = kept;
    const indexes = chainThrough([...kept, events.length - 1], order, first);
    return [...modelBuilder.paths.to(events[first] ?? ''), ...indexes.map((index) => events[index] ?? '')];
  };
  const changes = changesIn(history, modelBuilder);
  const suspects = changes.slice(-MOST_SUSPECTS).reverse();
  const whole = events.filter((event) => modelBuilder.events.has(event));
  return [...suspects.map((index) => through([index])), ...(changes.length > 1 ? [through(changes)] : []), whole];
}
