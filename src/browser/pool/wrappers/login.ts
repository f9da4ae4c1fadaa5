import { LOAD } from '../../../model/action.ts';
import type { View } from '../../../model/view.ts';
import type { AuthState, Login } from '../../auth/login.ts';
import type { Lease } from '../../targets/servers.ts';
import type { Visit, Worker } from '../worker.ts';
import { type Attempt, MOST_ATTEMPTS } from './attempt.ts';

/** Starts the test logged in. If it loses the login, logs in again and repeats the test. */
export function withLogin<T>(attempt: Attempt<T>, login: Login, worker: Worker, lease: Lease): Attempt<T> {
  const stillHolds = async ({ loginState, signs }: AuthState): Promise<boolean> => {
    const options = { bare: true, loginState, noteWrite: lease.noteWrite };
    return !signs.seemsLoggedOut((await worker.visit(lease.instance, options, async () => undefined)).loaded);
  };
  let lostAfter: string | undefined;

  const renew = async (auth: AuthState): Promise<void> => {
    // A reset after the new login might end that too.
    await lease.clean();
    await login.renew(worker, auth);
  };

  return async (options) => {
    if (options.newLogin && login.canRenew) await renew(await login.current(worker));
    for (let count = 1; ; count++) {
      const auth = await login.current(worker);
      const endsAt = (view: View): boolean => options.staysLoggedIn === true && auth.signs.seemsLoggedOut(view);
      const visit = await attempt({ ...options, loginState: auth.loginState, endsAt });
      // An overloaded server's error page says nothing about the login.
      const event = visit.overload ? undefined : loggedOutAfter(visit, auth, login);
      if (event === undefined) return visit;
      if (count === MOST_ATTEMPTS || (event === LOAD && lostAfter === LOAD))
        throw login.failure('is lost again as soon as it is made');
      // Where no new login is to be had, or a new one changed nothing, the start page tells whether the old one holds.
      const isInDoubt = event !== LOAD && (event === lostAfter || !login.canRenew);
      if (isInDoubt && (await stillHolds(auth))) {
        login.falseSigns.add(event);
        return visit;
      }
      lostAfter = event;
      await renew(auth);
      if (isInDoubt) return { ...visit, logsOut: event };
    }
  };
}

/** The event after which the test first seemed logged out. */
function loggedOutAfter(
  { loaded, session }: Visit<unknown>,
  { signs }: AuthState,
  { falseSigns }: Login,
): string | undefined {
  if (signs.seemsLoggedOut(loaded)) return LOAD;
  const taken = session.views.findIndex((view) => signs.seemsLoggedOut(view));
  const event = session.steps[taken - 1]?.event ?? LOAD;
  return taken < 0 || falseSigns.has(event) ? undefined : event;
}
