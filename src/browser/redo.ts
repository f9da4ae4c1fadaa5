import { GuiripError } from '../model/errors.ts';
import { withoutNamedSecrets } from '../model/secrets.ts';
import type { Login, Pass } from './login.ts';
import type { Turn } from './servers.ts';
import type { Session } from './session.ts';
import type { Shared } from './shared.ts';
import type { Visit, VisitOptions, Worker } from './worker.ts';

const MOST_ATTEMPTS = 7;
const LONGEST_PAUSE_MS = 300_000;

/** Stands for the load among the events after which a login can seem lost. */
const LOAD = '';

export type Test<T> = (session: Session) => Promise<T>;

export interface Circumstances {
  worker: Worker;
  turn: Turn;
  login: Login | undefined;
  shared: Shared;
  isClosed(): boolean;
}

/** Runs a test, and again for as long as a crashed browser, a server that wants a pause or a lost login spoils it. */
export async function visitUndisturbed<T>(
  { worker, turn, login, shared, isClosed }: Circumstances,
  options: VisitOptions,
  test: Test<T>,
): Promise<Visit<T> & { logsOut?: string }> {
  const url = withoutNamedSecrets(turn.site.url);
  const visitWith = <R>(pass: Pass | undefined, more: VisitOptions, run: Test<R>): Promise<Visit<R>> =>
    worker.visit(turn.site, { ...more, identity: pass?.identity, noteWrite: turn.noteWrite }, run);
  let lostAfter: string | undefined;

  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === MOST_ATTEMPTS;
    if (worker.hasCrashed) worker.restart();
    await shared.throttle.resumed();
    await turn.clean();
    const pass = await login?.current(worker);
    const visit = await visitWith(pass, options, test).catch((error) =>
      worker.hasCrashed && !isClosed() ? undefined : Promise.reject(error),
    );
    if (!visit || worker.hasCrashed) {
      if (isLast || isClosed())
        throw new GuiripError('no-browser', 'The browser keeps crashing. Give fewer --workers, or more memory.');
      continue;
    }

    if (visit.retryAfterMs !== undefined) {
      if (isLast || visit.retryAfterMs > LONGEST_PAUSE_MS) throw tooManyRequests(url, visit);
      shared.throttle.backOff(visit.retryAfterMs);
      continue;
    }

    const sign = login && pass && signOfLoss(visit, pass, login);
    if (login && pass && sign !== undefined) {
      const isRepeated = sign === lostAfter;
      if (isLast || (isRepeated && sign === LOAD)) throw login.failure('is lost again as soon as it is made');
      // Where no new login is to be had, or a new one changed nothing, the start page tells whether the old one holds.
      if (sign !== LOAD && (isRepeated || !login.canRenew)) {
        const { loaded } = await visitWith(pass, { bare: true }, async () => undefined);
        if (!pass.signs.seemsLoggedOut(loaded)) {
          login.falseSigns.add(sign);
          return visit;
        }
        await login.renew(worker, pass);
        return { ...visit, logsOut: sign };
      }
      lostAfter = sign;
      await login.renew(worker, pass);
      continue;
    }

    if (!visit.problem) return visit;
    throw new GuiripError(
      'bad-config',
      shared.secrets.hide(`On ${url}, the config's setup ${visit.problem}. Mend it; --headed shows what it does.`),
    );
  }
}

/** The event after which the test first seemed logged out. */
function signOfLoss({ loaded, session }: Visit<unknown>, { signs }: Pass, { falseSigns }: Login): string | undefined {
  if (signs.seemsLoggedOut(loaded)) return LOAD;
  const taken = session.views.findIndex((view) => signs.seemsLoggedOut(view));
  const event = session.steps[taken - 1]?.event ?? LOAD;
  return taken < 0 || falseSigns.has(event) ? undefined : event;
}

function tooManyRequests(url: string, { session, retryAfterMs = 0 }: Visit<unknown>): GuiripError {
  const after = session.event ? `, last after ${session.event}` : '';
  return new GuiripError(
    'bad-target',
    `${url} keeps refusing requests${after}, and asks for a pause of ${Math.ceil(retryAfterMs / 1000)} s. Set "http.requestsPerSecond" lower or exclude the event, and run the same command again.`,
  );
}
