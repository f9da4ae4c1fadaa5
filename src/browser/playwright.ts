import { createRequire } from 'node:module';
import type * as PlaywrightTest from '@playwright/test';

const own = createRequire(import.meta.url);

/** The library that the project's `@playwright/test` runs on. Loading it takes half a second, which a command with no browser need not spend. */
export function playwright(): Pick<typeof PlaywrightTest, 'chromium' | 'devices' | 'errors' | 'request'> {
  return createRequire(own.resolve('@playwright/test'))('playwright');
}

export function playwrightTest(): typeof PlaywrightTest {
  return own('@playwright/test');
}
