import { GuiripError } from '../../../model/errors.ts';
import type { Worker } from '../worker.ts';
import { type Attempt, MOST_ATTEMPTS } from './attempt.ts';

/** Runs the test again in a new browser if its browser crashed. One that was closed on purpose stays closed. */
export function withCrashRecovery<T>(attempt: Attempt<T>, worker: Worker, isClosed: () => boolean): Attempt<T> {
  return async (options) => {
    for (let count = 1; count <= MOST_ATTEMPTS && !isClosed(); count++) {
      const [outcome] = await Promise.allSettled([attempt(options)]);
      if (await worker.hasCrashed()) worker.restart();
      else if (outcome.status === 'rejected') throw outcome.reason;
      else return outcome.value;
    }
    throw new GuiripError('no-browser', 'The browser keeps crashing. Give fewer --workers, or more memory.');
  };
}
