import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { FullConfig } from '@playwright/test/reporter';
import { omitBy, pick, pickBy } from 'es-toolkit/object';
import type { ConfigInput } from '../config/schema.ts';
import type { WebServer } from '../config/web-server.ts';
import { isSecretName } from '../safety/secrets.ts';

const CONFIG_FILES = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((ending) => `playwright.config.${ending}`);
const LOADING_MS = 60_000;

interface Loaded extends Pick<FullConfig, 'webServer' | 'configFile'> {
  use?: FullConfig['projects'][number]['use'];
}

export interface FromPlaywright {
  webServer?: WebServer;
  settings: Pick<ConfigInput, 'page' | 'http' | 'storageState'>;
  /** What the user must see to. */
  notes: string[];
}

/** What guirip can use of the Playwright config in a folder. */
export async function fromPlaywright(folder: string): Promise<FromPlaywright> {
  const file = CONFIG_FILES.find((name) => existsSync(join(folder, name)));
  const loaded = file && (await load(folder));
  if (!file) return { settings: {}, notes: [] };
  if (!loaded)
    return { settings: {}, notes: [`Nothing was taken from ${file}, since "playwright test --list" cannot load it.`] };
  const { webServer, use = {} } = loaded;
  const source = await readFile(join(folder, file), 'utf8');
  // What the config has from the environment may be a secret, and reaches the app from there anyway.
  const env = pickBy(
    webServer?.env ?? {},
    (value, name) => source.includes(String(value)) && !isSecretName(String(name)),
  );
  const state = typeof use.storageState === 'string' ? resolve(folder, use.storageState) : '';
  const page = withoutEmpty({ locale: use.locale, timeZone: use.timezoneId, viewport: use.viewport ?? undefined });
  return {
    webServer: webServer
      ? (withoutEmpty({
          ...pick(webServer, ['command', 'port', 'timeout']),
          url: startPageOf(webServer.url, use.baseURL),
          cwd: relative(folder, resolve(folder, webServer.cwd ?? '')),
          env,
        }) as WebServer)
      : undefined,
    settings: withoutEmpty({
      page,
      http: withoutEmpty({ ignoreCertificateErrors: use.ignoreHTTPSErrors }),
      storageState: existsSync(state) ? relative(folder, state) : undefined,
    }),
    notes: use.httpCredentials
      ? [`${file} has httpCredentials. Give them as "http.credentials", from the environment.`]
      : [],
  };
}

/** A `baseURL` on another origin is some other server, such as a staging site. */
function startPageOf(url: string | undefined, baseURL = ''): string | undefined {
  return url && URL.parse(baseURL)?.origin === URL.parse(url)?.origin ? baseURL : url;
}

function withoutEmpty<T extends object>(fields: T): Partial<T> {
  return omitBy(fields, (value) => !value || (typeof value === 'object' && Object.keys(value).length === 0));
}

async function load(folder: string): Promise<Loaded | undefined> {
  const scratch = await mkdtemp(join(tmpdir(), 'guirip-'));
  const path = join(scratch, 'config.json');
  const { resolve: locate } = createRequire(import.meta.url);
  const cli = locate('@playwright/test/cli');
  const words = [
    cli,
    'test',
    '--list',
    '--pass-with-no-tests',
    `--reporter=${locate('#playwright-reporter')}`,
    'no-such-file',
  ];
  const options = { cwd: folder, env: { ...process.env, GUIRIP_PLAYWRIGHT_CONFIG: path }, timeout: LOADING_MS };
  // It has worked if the reporter has run.
  await Promise.allSettled([promisify(execFile)(process.execPath, words, options)]);
  const loaded = existsSync(path) ? JSON.parse(await readFile(path, 'utf8')) : undefined;
  await rm(scratch, { recursive: true });
  return loaded;
}
