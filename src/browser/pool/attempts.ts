import { LOAD } from '../../model/action.ts';
import { GuiripError } from '../../model/errors.ts';
import { withoutNamedSecrets } from '../../safety/secrets.ts';
import type { AuthState, Login } from '../auth/login.ts';
import type { Overload } from '../network/health.ts';
import type { Session } from '../session/session.ts';
import type { Lease } from '../targets/servers.ts';
import type { Shared } from './shared.ts';
import type { Visit, VisitOptions, Worker } from './worker.ts';

const MOST_ATTEMPTS = 7;
const LONGEST_PAUSE_MS = 300_000;

export type Test<T> = (session: Session) => Promise<T>;

export interface AttemptContext {
  worker: Worker;
  lease: Lease;
  login: Login | undefined;
  shared: Shared;
  isClosed(): boolean;
}

export type Undisturbed<T> = Visit<T> & {
  /** The event that ended the login in this test, and did so again after a new one. */
  logsOut?: string;
};

/** Runs a test, and again for as long as a crashed browser, a server that wants a pause or a lost login spoils it. */
export async function visitUndisturbed<T>(
  context: AttemptContext,
  options: VisitOptions,
  test: Test<T>,
): Promise<Undisturbed<T>> {
  const { worker, isClosed } = context;
  const attempts = new Attempts(context, options, test);
  for (let count = 1; count <= MOST_ATTEMPTS && !isClosed(); count++) {
    const [attempt] = await Promise.allSettled([attempts.next(count === MOST_ATTEMPTS)]);
    if (await worker.hasCrashed()) worker.restart();
    else if (attempt.status === 'rejected') throw attempt.reason;
    else if (attempt.value) return attempt.value;
  }
  throw new GuiripError('no-browser', 'The browser keeps crashing. Give fewer --workers, or more memory.');
}

class Attempts<T> {
  private lostAfter: string | undefined;

  constructor(
    private readonly context: AttemptContext,
    private readonly options: VisitOptions,
    private readonly test: Test<T>,
  ) {}

  /** Gives nothing where the test must be run again. */
  async next(isLast: boolean): Promise<Undisturbed<T> | undefined> {
    const { worker, lease, login, shared } = this.context;
    await shared.throttle.resumed();
    await lease.clean();
    const auth = await login?.current(worker);
    const visit = await this.visit(auth, this.options, this.test);
    const url = withoutNamedSecrets(lease.instance.url);
    if (visit.overload) {
      if (isLast || visit.overload.pauseMs > LONGEST_PAUSE_MS)
        throw keepsRefusing(url, visit.overload, visit.session.event);
      return void shared.throttle.backOff(visit.overload.pauseMs);
    }
    const sign = login && auth && signOfLoss(visit, auth, login);
    if (login && auth && sign !== undefined) {
      if (isLast || (sign === LOAD && this.lostAfter === LOAD))
        throw login.failure('is lost again as soon as it is made');
      return this.afterLoss(visit, sign, login, auth);
    }
    if (!visit.problem) return visit;
    throw new GuiripError(
      'bad-config',
      shared.secrets.hide(`On ${url}, the config's setup ${visit.problem}. Mend it; --headed shows what it does.`),
    );
  }

  private async afterLoss(
    visit: Visit<T>,
    sign: string,
    login: Login,
    auth: AuthState,
  ): Promise<Undisturbed<T> | undefined> {
    const { worker, lease } = this.context;
    // Where no new login is to be had, or a new one changed nothing, the start page tells whether the old one holds.
    const isInDoubt = sign !== LOAD && (sign === this.lostAfter || !login.canRenew);
    if (
      isInDoubt &&
      !auth.signs.seemsLoggedOut((await this.visit(auth, { bare: true }, async () => undefined)).loaded)
    ) {
      login.falseSigns.add(sign);
      return visit;
    }
    this.lostAfter = sign;
    // A reset after the new login might end that too.
    await lease.clean();
    await login.renew(worker, auth);
    return isInDoubt ? { ...visit, logsOut: sign } : undefined;
  }

  private visit<R>(auth: AuthState | undefined, options: VisitOptions, test: Test<R>): Promise<Visit<R>> {
    const { worker, lease } = this.context;
    return worker.visit(lease.instance, { ...options, identity: auth?.identity, noteWrite: lease.noteWrite }, test);
  }
}

/** The event after which the test first seemed logged out. */
function signOfLoss(
  { loaded, session }: Visit<unknown>,
  { signs }: AuthState,
  { falseSigns }: Login,
): string | undefined {
  if (signs.seemsLoggedOut(loaded)) return LOAD;
  const taken = session.views.findIndex((view) => signs.seemsLoggedOut(view));
  const event = session.steps[taken - 1]?.event ?? LOAD;
  return taken < 0 || falseSigns.has(event) ? undefined : event;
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
