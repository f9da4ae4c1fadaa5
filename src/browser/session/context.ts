import type { Browser, BrowserContext, Page } from '@playwright/test';
import { type Config, heldStill } from '../../config/schema.ts';
import type { StorageState } from '../../config/storage-state.ts';
import { GuiripError } from '../../model/errors.ts';
import type { PageSettings } from '../../page/protocol.ts';
import { socketRuleOf } from '../network/policy.ts';
import type { RewriteSetup } from '../network/rewriting.ts';
import type { Shared } from '../pool/shared.ts';
import type { Instance } from '../targets/build.ts';
import { pageAgent, workerPrelude } from './agents.ts';

/** What a login has left in the browser. */
export interface LoginState {
  state: StorageState;
  sessionStorage: Record<string, string>;
}

/** How a context differs from the usual one of its run. */
export interface Variation {
  loginState?: LoginState;
  seed?: number;
  /** A login gets the real date and real random numbers, and may write. */
  loggingIn?: boolean;
  /** Its test is to be shown to a person, in pictures and as a spec. */
  onShow?: boolean;
  /** The app is not told of a write that failed. */
  withholdsFailures?: boolean;
  /** Where its code is rewritten. */
  setup?: RewriteSetup;
}

/** A context with no agent, in which a page runs as it does for anyone. */
export function newPlainContext(
  browser: Browser,
  { page, http }: Config,
  loginState?: LoginState,
): Promise<BrowserContext> {
  return browser.newContext({
    viewport: page.viewport,
    locale: page.locale || undefined,
    timezoneId: page.timeZone || undefined,
    permissions: ['clipboard-read', 'clipboard-write'],
    ignoreHTTPSErrors: http.ignoreCertificateErrors,
    storageState: loginState?.state,
  });
}

/** A clean context whose pages all start with the agent. */
export async function newContext(
  browser: Browser,
  instance: Instance,
  shared: Shared,
  variation: Variation,
): Promise<BrowserContext> {
  const context = await newPlainContext(browser, shared.config, variation.loginState);
  await context.addInitScript(pageAgent(pageSettings(instance, shared, variation)));
  return context;
}

function pageSettings(
  instance: Instance,
  { config, background, properties, replaysVersion1 }: Shared,
  { loginState, seed, loggingIn, onShow = false, withholdsFailures = false, setup }: Variation,
): PageSettings {
  const { compare } = config;
  const { date, seededRandom } = loggingIn ? { date: false as const, seededRandom: false } : heldStill(config);
  const stored = loginState?.state.origins.find(({ origin }) => origin === instance.origin)?.localStorage ?? [];
  const writes = socketRuleOf(config, loggingIn);
  return {
    home: instance.home,
    origin: instance.origin,
    origins: config.scope.origins,
    date: date === false ? null : Date.parse(date),
    seed: seededRandom ? (seed ?? config.seed) : null,
    ignoreRegions: compare.ignoreRegions,
    properties: [...properties],
    replaysVersion1,
    opensRoots: onShow,
    withholdsFailures,
    probes: setup?.probes,
    background: [...background],
    writes,
    workerPrelude: workerPrelude(writes),
    storage: {
      localStorage: Object.fromEntries(stored.map(({ name, value }) => [name, value])),
      sessionStorage: loginState?.sessionStorage ?? {},
    },
  };
}

export async function loginStateOf(page: Page): Promise<LoginState> {
  const state = await page.context().storageState({ indexedDB: true });
  return { state, sessionStorage: await page.evaluate(() => ({ ...sessionStorage })) };
}

/** Only a browser knows what is a selector. */
export async function checkSelectors(context: BrowserContext, selectors: string[]): Promise<void> {
  const invalid = await context
    .pages()[0]
    ?.evaluate((all) => all.find((one) => !CSS.supports(`selector(:not(${one}))`)), selectors);
  if (invalid !== undefined)
    throw new GuiripError(
      'bad-config',
      `compare.ignoreRegions: "${invalid}" is no CSS selector. Correct it or remove it.`,
    );
}
