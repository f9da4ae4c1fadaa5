import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContext } from 'playwright';
import type { Config } from '../model/config.ts';
import { GuiripError } from '../model/errors.ts';
import type { PageSettings } from '../page/protocol.ts';
import type { Build } from './build.ts';

/** The agent takes its own copies, since an app may well call a variable `history` or a class `Node`. */
const BUILT_INS =
  'URL, Node, Event, History, history, Map, Set, WeakMap, WeakRef, Promise, Proxy, Reflect, getComputedStyle';

let bundle: string | undefined;

/** A clean context whose pages all start with the agent. */
export async function newContext(
  browser: Browser,
  build: Build,
  config: Config,
  background: Iterable<string>,
): Promise<BrowserContext> {
  const { page, compare } = config;
  const settings: PageSettings = {
    home: build.home,
    origin: build.origin,
    date: page.date === false ? null : Date.parse(page.date),
    seed: page.seededRandom ? config.seed : null,
    ignoreRegions: compare.ignoreRegions,
    boxes: compare.properties.includes('box'),
    background: [...background],
  };
  bundle ??= readFileSync(createRequire(import.meta.url).resolve('#page-agent'), 'utf8');
  const context = await browser.newContext({
    viewport: page.viewport,
    locale: page.locale || undefined,
    timezoneId: page.timeZone || undefined,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await context.addInitScript(
    `((settings) => {const {${BUILT_INS}} = globalThis; ${bundle}})(${JSON.stringify(settings)});`,
  );
  return context;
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
