import { realClearTimeout, realNow, realSetTimeout } from '../builtins.ts';

/** A step has settled when these counts stand still and nothing is awaited. */
export const activity = { signs: 0, mutations: 0, requests: 0, downloads: 0 };

/** Polls and streams that are known not to answer. */
export const background = new Set<string>();

/** What this step waited for in vain. */
export const unanswered = new Set<string>();

const WORK_PATIENCE_MS = 8000;

interface Awaited {
  deadline: number;
  onGiveUp?: () => void;
}

const awaited = new Set<Awaited>();
let wake: (() => void) | undefined;

export function noteActivity(): void {
  activity.signs++;
  wake?.();
}

/** Keeps the step from settling until the returned function is called, or patience runs out. */
export function hold(patienceMs = WORK_PATIENCE_MS, onGiveUp?: () => void): () => void {
  const entry = { deadline: realNow() + patienceMs, onGiveUp };
  awaited.add(entry);
  noteActivity();
  return (): void => {
    if (awaited.delete(entry)) noteActivity();
  };
}

/** Holds the step for a promise. The app gets a new one, so that a rejection it ignores stays unhandled. */
export function holdFor<T>(promise: Promise<T>): Promise<T> {
  return promise.finally(hold());
}

export function giveUpOn(key: string): void {
  background.add(key);
  unanswered.add(key);
}

/** Waits until something that holds the step moves. False if nothing holds it. */
export async function awaitProgress(): Promise<boolean> {
  if (awaited.size === 0) return false;
  const deadline = Math.min(...[...awaited].map((entry) => entry.deadline));
  await awaitActivity(deadline - realNow());
  for (const entry of [...awaited]) {
    if (entry.deadline <= realNow() && awaited.delete(entry)) entry.onGiveUp?.();
  }
  return true;
}

/** The app's callback, if it gave one, with `first` run before it. */
export function startingWith(first: () => void, callback: unknown): (...parameters: unknown[]) => unknown {
  return (...parameters): unknown => {
    first();
    return typeof callback === 'function' ? callback(...parameters) : undefined;
  };
}

/** Waits for any sign of life. False if none came. */
export function awaitActivity(patienceMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = realSetTimeout(() => resolve(false), patienceMs);
    wake = (): void => {
      realClearTimeout(timer);
      resolve(true);
    };
  });
}
