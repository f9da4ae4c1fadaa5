import { createRequire } from 'node:module';
import type * as Playwright from 'playwright';
import type * as PlaywrightTest from 'playwright/test';

/** Loading Playwright takes half a second, which a command with no browser need not spend. */
export function playwright(): typeof Playwright {
  return createRequire(import.meta.url)('playwright');
}

export function playwrightTest(): typeof PlaywrightTest {
  return createRequire(import.meta.url)('playwright/test');
}
