import { addAbortListener, setMaxListeners } from 'node:events';

export type Abortable = <T>(work: () => Promise<T>) => Promise<T>;

/** Makes work reject with the signal's reason as soon as it aborts. Ending the work itself is left to its owner. */
export function abortableBy(given: AbortSignal | undefined): Abortable {
  // Each waiting test listens, which on the caller's own signal would be reported as a leak.
  const signal = AbortSignal.any(given ? [given] : []);
  setMaxListeners(0, signal);
  return async <T>(work: () => Promise<T>): Promise<T> => {
    signal.throwIfAborted();
    return new Promise<T>((resolve, reject) => {
      const listening = addAbortListener(signal, () => reject(signal.reason));
      work().then(resolve, reject).finally(listening[Symbol.dispose]).catch(reject);
    });
  };
}
