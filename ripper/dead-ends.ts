import { isLoginPage } from '../src/browser/login-signs.ts';
import { hasLogin } from '../src/browser/policy.ts';
import { unique } from '../src/model/collections.ts';
import { GuiripError } from '../src/model/errors.ts';
import type { Explorer } from './explorer.ts';

/** A page with more controls than these, links aside, is an app that has a login box. */
const CONTROLS_OF_LOGIN_PAGE = 10;

/** Refuses a rip that has not got into the app, since a run over it would pass for nothing. */
export function requireWayIn(explorer: Explorer): void {
  const { start, ground } = explorer;
  const { target } = ground.build;
  const { config } = ground.workers.shared;
  const controls = unique(
    start?.offers.filter(({ guess, leadsTo }) => !guess && !leadsTo).flatMap(({ action }) => action.widget ?? []) ?? [],
  );
  const isBarred = start && isLoginPage(start) && controls.length <= CONTROLS_OF_LOGIN_PAGE && !explorer.passedLogin;
  if (isBarred && config.login.needed && !hasLogin(config)) {
    throw new GuiripError(
      'bad-login',
      `${target} shows a login page, and the rip did not get past it. Give --storage-state, or "login" in the config. To test that page itself, set "login.needed" to false.`,
    );
  }
  if ([...ground.catalog.events.values()].some(({ gesture }) => gesture !== 'reload')) return;
  if (explorer.waiting > 0)
    throw new GuiripError(
      'not-enough-tested',
      `The budget ran out before an event of ${target} was found. Give a larger --budget.`,
    );
  const [skipped] = explorer.model().skipped;
  const [crash] = start?.observation.crashes ?? [];
  const hint = crash
    ? ` (on loading: ${crash.message})`
    : skipped
      ? ` (${skipped.event} was left out because ${skipped.reason})`
      : '';
  throw new GuiripError(
    'no-events',
    `${target} has no events to perform${hint}. Run with --headed to see what loads, or use "guirip snapshot" for a page without controls.`,
  );
}
