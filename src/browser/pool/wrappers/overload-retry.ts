import { GuiripError } from '../../../model/errors.ts';
import { withoutNamedSecrets } from '../../../safety/secrets.ts';
import type { Overload } from '../../network/health.ts';
import type { Throttle } from '../../network/throttle.ts';
import type { Instance } from '../../targets/build.ts';
import { type Attempt, MOST_ATTEMPTS } from './attempt.ts';

const LONGEST_PAUSE_MS = 300_000;

/** If the server says that it is overloaded, pauses all tests and then runs this one again. */
export function withOverloadRetry<T>(attempt: Attempt<T>, instance: Instance, throttle: Throttle): Attempt<T> {
  return async (options) => {
    for (let count = 1; ; count++) {
      await throttle.resumed();
      const visit = await attempt(options);
      if (!visit.overload) return visit;
      if (count === MOST_ATTEMPTS || visit.overload.pauseMs > LONGEST_PAUSE_MS)
        throw keepsRefusing(withoutNamedSecrets(instance.url), visit.overload, visit.session.event);
      throttle.backOff(visit.overload.pauseMs);
    }
  };
}

function keepsRefusing(url: string, { status, pauseMs }: Overload, event: string | undefined): GuiripError {
  const advice =
    status === 429
      ? `It asks for a pause of ${Math.ceil(pauseMs / 1000)} s. Set "http.requestsPerSecond" lower`
      : 'Bring its backend up';
  return new GuiripError(
    'bad-target',
    `${url} keeps answering ${status}${event ? `, last after ${event}` : ''}. ${advice}, or exclude the event, and run the same command again.`,
  );
}
