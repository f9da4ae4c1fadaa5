import { isLoginWall, isSmallForm } from '../../src/browser/auth/login-signs.ts';
import { hasLogin } from '../../src/browser/network/policy.ts';
import { GuiripError } from '../../src/model/errors.ts';
import type { Explorer } from './explorer.ts';

function requireLogin({ start, learner: { login }, ripContext }: Explorer): void {
  const { config } = ripContext.runner;
  if (!start || login.passed || !config.login.needed) return;
  const { target } = ripContext.build;
  const asksOnNextPage = login.askedPassword && isSmallForm(start);
  if (hasLogin(config) && asksOnNextPage)
    throw new GuiripError(
      'bad-login',
      `The login to ${target} does not hold: the start page leads to a password field. Save the storage state anew, or check "login" in the config.`,
    );
  if (!hasLogin(config) && (isLoginWall(start) || (asksOnNextPage && start.isElsewhere)))
    throw new GuiripError(
      'bad-login',
      `${target} shows a login page, and the rip did not get past it. Give --storage-state, or "login" in the config. To test that page itself, set "login.needed" to false.`,
    );
}

/** Refuses a rip that has not got into the app, since a run over it would pass for nothing. */
export function requireWayIn(explorer: Explorer): void {
  const { start, ripContext } = explorer;
  const { target } = ripContext.build;
  requireLogin(explorer);
  if ([...ripContext.modelBuilder.events.values()].some(({ gesture }) => gesture !== 'reload')) return;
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
