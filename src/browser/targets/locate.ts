import { STATUS_CODES } from 'node:http';
import type { Page, Response } from '@playwright/test';
import { GuiripError } from '../../model/errors.ts';
import { withoutNamedSecrets } from '../../safety/secrets.ts';
import { netErrorIn, networkFailureOf } from '../chromium/net-errors.ts';
import { retryAfterMs } from '../network/throttle.ts';
import type { Worker } from '../pool/worker.ts';
import { addressOf, type Instance, notAnswering } from './build.ts';

const ANSWER_WITHIN_MS = 30_000;

/**
 * Checks that the site answers, and moves it to its canonical address: the scope is the origin where the app ends
 * up. The browser does the asking, since it may resolve names and trust certificates as Node does not.
 */
export async function locate(instance: Instance, worker: Worker, hasLogin: boolean): Promise<void> {
  const given = new URL(instance.url);
  let asked = given;
  const noteNavigation = (url: URL): void => {
    asked = url;
    if (isCanonicalOf(new URL(instance.url), url, hasLogin))
      Object.assign(instance, addressOf(new URL(given.hash, url)));
  };
  const refuse = (problem: string): GuiripError =>
    new GuiripError('bad-target', withoutNamedSecrets(`${given.origin}${given.pathname} ${problem}.`));

  const outcome = await worker.withPage({ instance, noteNavigation }, (page) => ask(page, instance.url));
  if (asked.origin !== instance.origin) {
    if (hasLogin) return;
    throw refuse(
      `redirects to another site, ${asked.origin}. If the app is there, give that address. If you log in there, give --storage-state or "login" in the config`,
    );
  }
  const failure = typeof outcome === 'string' ? networkFailureOf(outcome) : undefined;
  if (failure === 'redirect loop' || outcome === 'Download is starting')
    throw refuse('leads to no page. Give the address of one that opens in a browser');
  if (typeof outcome === 'string' && failure !== 'bad credentials') throw notAnswering(instance.url, outcome);
  const { status, retryAfter } = typeof outcome === 'string' ? { status: 401, retryAfter: undefined } : outcome;
  const wantsLogin = status === 401 || status === 403;
  if (status < 400 || (wantsLogin && hasLogin) || retryAfterMs(status, retryAfter) !== undefined) return;
  const advice = wantsLogin
    ? 'Give --storage-state, or "login" or the right "http.credentials" in the config'
    : 'Give the address of a page that opens in a browser';
  throw refuse(`answers ${status} ${STATUS_CODES[status] ?? ''}. ${advice}`);
}

/** Gives the last status, or the reason why none came. */
async function ask(page: Page, url: string): Promise<{ status: number; retryAfter?: string } | string> {
  let last: Response | undefined;
  page.on('response', (response) => {
    if (response.request().isNavigationRequest()) last = response;
  });
  // Only the status is wanted. The app must not start, or its calls would race with the page's closing.
  await page.addInitScript(() => window.stop());
  const failure = await page.goto(url, { waitUntil: 'commit', timeout: ANSWER_WITHIN_MS }).then(
    () => undefined,
    (error: Error) =>
      netErrorIn(error.message) ?? /Timeout|Download is starting/.exec(error.message)?.[0] ?? Promise.reject(error),
  );
  // An error status with no body fails the navigation.
  if (failure && !(last && last.status() >= 400)) return failure;
  return { status: last?.status() ?? 200, retryAfter: last?.headers()['retry-after'] };
}

/** Other redirects within the origin may depend on cookies, so the browser takes them anew in every test. */
function isCanonicalOf(from: URL, to: URL, hasLogin: boolean): boolean {
  if (from.origin === to.origin) return to.pathname === `${from.pathname}/`;
  const hostOf = (url: URL): string => url.hostname.replace(/^www\./, '');
  // A login may well be on another port of the same host.
  return hostOf(from) === hostOf(to) && (!hasLogin || from.port === to.port || from.protocol !== to.protocol);
}
