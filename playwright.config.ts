import { defineConfig } from '@playwright/test';

/**
 * These run guirip in other software (a wiki, an empty npm project, a user's Playwright project, a CI matrix, a git repository), or from
 * a shell: the manual's commands, and runs that are killed.
 */
const OUTSIDE = [
  '**/dokuwiki.test.ts',
  '**/package.test.ts',
  '**/playwright/*.test.ts',
  '**/machines/*.test.ts',
  '**/builds/*.test.ts',
  '**/docs.test.ts',
  '**/nothing-lost.test.ts',
  '**/interrupt.test.ts',
];

export default defineConfig({
  testDir: 'test',
  projects: [
    { name: 'own', testMatch: '**/*.test.ts', testIgnore: OUTSIDE },
    { name: 'outside', testMatch: OUTSIDE },
  ],
  fullyParallel: true,
  forbidOnly: true,
  // One more than CI has cores, since some tests wait out a time limit.
  workers: 3,
  timeout: 120_000,
  reporter: [['dot'], ['./scripts/totals-reporter.mjs']],
});
