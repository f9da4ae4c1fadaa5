import { type ExecException, exec } from 'node:child_process';
import { promisify } from 'node:util';
import { addressOf } from '../../config/environment.ts';
import type { Config } from '../../config/schema.ts';
import { GuiripError } from '../../model/errors.ts';
import { headersFor } from '../network/policy.ts';
import { playwright } from '../playwright.ts';
import type { Shared } from '../pool/shared.ts';
import { type Instance, urlOn } from './build.ts';

const WITHIN_MS = 120_000;

/** Runs the user's command, or posts to their URL. `POST /path` is a URL on each build. */
export async function resetServer(reset: string, instance: Instance, { config, secrets }: Shared): Promise<void> {
  const path = addressOf(reset);
  const problem = path ? await post(new URL(urlOn(instance, path)), instance, config) : await run(reset, instance);
  if (problem)
    throw new GuiripError(
      'bad-target',
      secrets.hide(`The reset of ${instance.url} failed (${problem}). Mend it, and run the same command again.`),
    );
}

async function run(command: string, instance: Instance): Promise<string | undefined> {
  try {
    await promisify(exec)(command, {
      env: { ...process.env, GUIRIP_TARGET: instance.url },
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

async function post(url: URL, instance: Instance, config: Config): Promise<string | undefined> {
  const extraHTTPHeaders = url.origin === instance.origin ? headersFor(instance, config) : {};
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
