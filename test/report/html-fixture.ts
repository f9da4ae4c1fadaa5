import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { launchBrowser } from '../../src/browser/chromium/launch.ts';
import { htmlReport } from '../../src/report/html/page.ts';
import type { ReportData } from '../../src/report/report-data.ts';

export const test = base.extend<{ open: (data: ReportData, hash?: string) => Promise<void> }>({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      await using browser = await launchBrowser(false);
      await use(browser);
    },
    { scope: 'worker' },
  ],

  /** Opens a report from a file. It must not throw, break its own policy or ask for anything else. */
  open: async ({ page }, use, info) => {
    const path = info.outputPath('report.html');
    const url = pathToFileURL(path).href;
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => problems.push(message.text()));
    page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
    await use(async (data, hash = '') => {
      await writeFile(path, await htmlReport(data));
      await page.goto(url + hash);
    });
    expect(problems).toEqual([]);
  },
});
