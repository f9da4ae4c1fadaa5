import { isLoginWall, isSmallForm } from '../../src/browser/auth/login-signs.ts';
import { hasLogin } from '../../src/browser/network/policy.ts';
import { unique } from '../../src/model/collections.ts';
import { GuiripError } from '../../src/model/errors.ts';
import type { Widget } from '../../src/model/state.ts';
import { isEffect } from '../../src/model/state.ts';
import { templateOf } from '../../src/model/template.ts';
import type { Explorer } from './explorer.ts';

/** A start page that offers no more than this many things to do has not much of an app on it. */
const FEW_CONTROLS = 10;

/** Refuses a start page that lacks the app because of guirip's own rules. */
export async function requireStart({ start, ripContext }: Explorer): Promise<void> {
  const { runner, build } = ripContext;
  const frame = start?.foreignFrames?.find(({ isMain }) => isMain);
  if (frame)
    throw new GuiripError(
      'not-enough-tested',
      `The main part of ${build.target} is a frame from ${frame.origin}, which is out of scope. Add that origin, and the other build's, to "scope.origins" in the config. To test the rest alone, put "${frame.origin}/*" under "scope.excludeUrls".`,
    );
  const calls = unique(start?.stoppedCalls ?? []);
  if (!start || calls.length === 0 || (runner.config.backend === 'recorded' && calls.every(isSocket))) return;
  const controls = unique(
    start.actions.flatMap(({ speculative, action }) => (speculative ? [] : (action.widget ?? []))),
  );
  const looksOf = ({ id, text = '' }: Widget): string => `${id} ${templateOf(text)}`;
  const shown = new Set(start.observation.state.map(looksOf));
  const isHeldUp = await runner.run(build, { withholdsFailures: true }, async (session) => {
    const lostPlaceholder = session.view.observation.state.some(
      (widget) => !widget.plain && !isEffect(widget) && !shown.has(looksOf(widget)),
    );
    return (
      (calls.some(isSocket) || (await session.awaitsWithheld())) && (lostPlaceholder || controls.length <= FEW_CONTROLS)
    );
  });
  if (isHeldUp)
    throw new GuiripError(
      'not-enough-tested',
      `${build.target} does not start without an answer to ${calls.join(', ')}, which was blocked as a write. If it only reads, put it under "allowWrites" in the config; otherwise give --reset or --writes allow. If the app can do without it, put it under "scope.excludeUrls".`,
    );
}

function isSocket(call: string): boolean {
  return call.startsWith('WS ');
}

function requireLogin({ start, login, ripContext }: Explorer): void {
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
