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

/** Whole runs of the features that take longest. With them, `npm test` would take over ten minutes on two cores. */
const LONG = [
  '**/change/aim.test.ts',
  '**/check/gestures.test.ts',
  '**/check/hangs.test.ts',
  '**/check/screen-files.test.ts',
  '**/check/timing.test.ts',
  '**/faults/mutate.test.ts',
  '**/inputs/loan.test.ts',
  '**/ripper/walks.test.ts',
  '**/study/command.test.ts',
];

export default defineConfig({
  testDir: 'test',
  projects: [
    { name: 'own', testMatch: '**/*.test.ts', testIgnore: [...OUTSIDE, ...LONG] },
    { name: 'outside', testMatch: OUTSIDE },
    { name: 'long', testMatch: LONG },
  ],
  fullyParallel: true,
  forbidOnly: true,
  // One more than CI has cores, since some tests wait out a time limit.
  workers: 3,
  timeout: 120_000,
  reporter: [['dot'], ['./scripts/totals-reporter.mjs']],
});
