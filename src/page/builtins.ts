// Taken before the app runs and before the clock is swapped.
export const realNow = performance.now.bind(performance);
export const realSetTimeout = window.setTimeout.bind(window);
export const realClearTimeout = window.clearTimeout.bind(window);
export const stringify = JSON.stringify;
const requestFrame = window.requestAnimationFrame.bind(window);
const { addEventListener } = EventTarget.prototype;
const { postMessage } = MessagePort.prototype;

const FRAME_PATIENCE_MS = 500;

const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = (): void => waiting.shift()?.();

/** Resolves after the tasks that are queued now. Unlike a timer, it is never clamped. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    postMessage.call(channel.port2, null);
  });
}

/** A window that is not drawn gets no frames, hence the limit. */
export async function nextFrame(): Promise<void> {
  await new Promise((resolve) => {
    requestFrame(resolve);
    realSetTimeout(resolve, FRAME_PATIENCE_MS);
  });
  // Intersections are worked out later in the frame, and told in a task after it.
  await nextTask();
}

/** Listens ahead of the app, and is not counted among its listeners. */
export function listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
  addEventListener.call(target, type, listener as EventListener, true);
}

type Returned<F> = F extends (...parameters: never[]) => infer R ? R : never;

/** Puts `around` in a method's place. A proxy keeps its name, its length and its look of native code. */
export function wrap<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  around: (call: () => Returned<T[K]>, self: T, parameters: unknown[]) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  owner[name] = new Proxy(original, {
    apply: (target, self, parameters): unknown =>
      around(() => Reflect.apply(target, self, parameters), self, parameters),
  });
}

/** Tells `created` of every new instance of one of the realm's classes, before the app gets it. */
export function onConstruct<T extends object, K extends keyof T>(
  realm: T,
  name: K,
  created: (instance: T[K] extends new (...parameters: never[]) => infer I ? I : never, parameters: unknown[]) => void,
): void {
  const original = realm[name];
  if (typeof original !== 'function') return;
  realm[name] = new Proxy(original, {
    construct(target, parameters, newTarget): object {
      const instance = Reflect.construct(target, parameters, newTarget);
      created(instance, parameters);
      return instance;
    },
  });
}
