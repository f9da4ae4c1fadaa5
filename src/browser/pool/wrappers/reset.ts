import type { Lease } from '../../targets/servers.ts';
import type { Attempt } from './attempt.ts';

/** Resets the server before the test, if an earlier test has written to it. */
export function withReset<T>(attempt: Attempt<T>, lease: Lease): Attempt<T> {
  return async (options) => {
    if (!options.keepsData) await lease.clean();
    return attempt({ ...options, noteWrite: lease.noteWrite });
  };
}
