import { type ExecException, exec } from 'node:child_process';
import { promisify } from 'node:util';
import type { Config } from '../model/config.ts';
import { addressOf } from '../model/environment.ts';
import { GuiripError } from '../model/errors.ts';
import { type Site, urlOn } from './build.ts';
import { playwright } from './playwright.ts';
import { headersFor } from './policy.ts';
import type { Shared } from './shared.ts';

const WITHIN_MS = 120_000;

/** Runs the user's command, or posts to their URL. `POST /path` is a URL on each build. */
export async function resetServer(reset: string, site: Site, { config, secrets }: Shared): Promise<void> {
  const path = addressOf(reset);
  const problem = path ? await post(new URL(urlOn(site, path)), site, config) : await run(reset, site);
  if (problem)
    throw new GuiripError(
      'bad-target',
      secrets.hide(`The reset of ${site.url} failed (${problem}). Mend it, and run the same command again.`),
    );
}

async function run(command: string, site: Site): Promise<string | undefined> {
  try {
    await promisify(exec)(command, {
      env: { ...process.env, GUIRIP_TARGET: site.url },
      timeout: WITHIN_MS,
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    return undefined;
  } catch (error) {
    const { code, killed, stderr = '' } = error as ExecException;
    const lastWords = stderr.trim().split('\n').at(-1);
    return [killed ? `no end within ${WITHIN_MS / 1000} s` : `exit code ${code}`, lastWords].filter(Boolean).join(': ');
  }
}

async function post(url: URL, site: Site, config: Config): Promise<string | undefined> {
  const extraHTTPHeaders = url.origin === site.origin ? headersFor(site, config) : {};
  await using client = await playwright().request.newContext({
    extraHTTPHeaders,
    ignoreHTTPSErrors: config.http.ignoreCertificateErrors,
    timeout: WITHIN_MS,
    maxRedirects: 0,
  });
  try {
    const status = (await client.post(url.href)).status();
    return status < 400 ? undefined : `${url.origin}${url.pathname} answers a POST with ${status}`;
  } catch (error) {
    return (error as Error).message.split('\n')[0];
  }
}
