import { test as base } from '@playwright/test';
import { wikis } from '../../scripts/wikis.mjs';

export { WIKI_PASSWORD } from '../../scripts/wikis.mjs';

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  wikis: async ({}, use) => {
    const own = await wikis();
    await use(own);
    await own.stop();
  },
});
