import { listen, nextTask } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { wrap } from '../wrap.ts';
import { hold, noteActivity, startingWith } from './activity.ts';

/** A lock that is free is granted at once. One that is not waits for the app, and so for its timers. */
const LOCK_PATIENCE_MS = 300;

/** Holds a step until the browser calls back, but not for what the callback awaits, which may need the clock. */
export function installScheduling(realm: Realm): void {
  installTasks(realm);
  installViewTransitions(realm);
  wrap(realm.LockManager?.prototype, 'request', (call, _self, parameters) => {
    const release = hold(LOCK_PATIENCE_MS);
    parameters.push(startingWith(release, parameters.pop()));
    return call().finally(noteActivity);
  });
}

/** Delays and time limits go by the page's clock, as those of timers do. */
function installTasks(realm: Realm): void {
  const { setTimeout } = realm;

  wrap(realm.AbortSignal, 'timeout', (_call, _self, [delay]) => {
    const controller = new realm.AbortController();
    setTimeout(() => controller.abort(new realm.DOMException('signal timed out', 'TimeoutError')), Number(delay));
    return controller.signal;
  });
  wrap(realm.Scheduler?.prototype, 'postTask', async (call, _self, parameters) => {
    const [task, options] = parameters as Parameters<Scheduler['postTask']>;
    if (options?.delay) await new Promise((resolve) => setTimeout(resolve, options.delay));
    const release = hold();
    parameters.splice(0, 2, startingWith(release, task), { ...options, delay: 0 });
    return call().finally(release);
  });
}

function installViewTransitions(realm: Realm): void {
  const start = (call: () => unknown, _self: unknown, parameters: unknown[]): ViewTransition => {
    const [given] = parameters;
    const hasOptions = typeof given === 'object' && given !== null;
    const update = startingWith(hold(), hasOptions ? Reflect.get(given, 'update') : given);
    const tracked = async (): Promise<void> => {
      await update();
      holdUntilEnd(transition, realm.document);
    };
    parameters[0] = hasOptions ? { ...given, update: tracked } : tracked;
    const transition = call() as ViewTransition;
    return transition;
  };
  for (const owner of [realm.Document.prototype, realm.Element.prototype])
    wrap(owner as Pick<Document, 'startViewTransition'>, 'startViewTransition', start);
  listen<Event & { viewTransition: ViewTransition | null }>(realm, 'pagereveal', ({ viewTransition }) => {
    if (viewTransition) holdUntilEnd(viewTransition, realm.document);
  });
}

/** While a transition runs, the page takes no input. Skipping it would reject promises that the app awaits. */
function holdUntilEnd(transition: ViewTransition, document: Document): void {
  const release = hold();
  const finishAnimations = async (): Promise<void> => {
    // The app may add animations of its own once the transition is ready.
    await nextTask();
    for (const animation of document.getAnimations()) {
      const effect = animation.effect as KeyframeEffect | null;
      if (!effect?.pseudoElement?.startsWith('::view-transition')) continue;
      if (Number.isFinite(effect.getComputedTiming().endTime)) animation.finish();
      else animation.cancel();
    }
  };
  transition.ready.then(finishAnimations, release);
  transition.finished.then(release, release);
}
