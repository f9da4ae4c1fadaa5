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
