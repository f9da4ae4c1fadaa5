import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test',
  testMatch: '**/*.test.ts',
  fullyParallel: true,
  forbidOnly: true,
  // One more than CI has cores, since some tests wait out a time limit.
  workers: 3,
  timeout: 120_000,
  reporter: [['dot'], ['./scripts/totals-reporter.mjs']],
});
