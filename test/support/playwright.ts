import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from '@playwright/test';
import { browserCandidates } from '../../src/browser/chromium/executable.ts';
import { write } from '../cli/run.ts';

const CLI = createRequire(import.meta.url).resolve('@playwright/test/cli');

/** Runs the specs in a folder as a user's project would, once for each build. Gives each test's outcome by build. */
export async function playwright(testDir: string, builds: Record<string, string>, ...flags: string[]) {
  const launchOptions = { executablePath: browserCandidates(false).find(Boolean) };
  const config = {
    testDir,
    workers: 1,
    reporter: 'json',
    timeout: 20_000,
    use: { launchOptions },
    projects: Object.entries(builds).map(([name, baseURL]) => ({
      name,
      use: { baseURL, actionTimeout: name === 'golden' ? 0 : 1000 },
      expect: { timeout: name === 'golden' ? 10_000 : 500 },
    })),
  };
  await write('playwright.config.mjs', `export default ${JSON.stringify(config)};`);
  return outcomesOf('test', '--config', 'playwright.config.mjs', '--output', 'playwright-output', ...flags);
}

/** Runs a command of Playwright's that prints a JSON report. */
export async function outcomesOf(...command: string[]) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PW_?|TEST_)/.test(name)));
  const stdout = await new Promise<string>((resolve) =>
    execFile(
      process.execPath,
      [CLI, ...command],
      {
        cwd: test.info().outputPath(),
        env: { ...env, PWTEST_BLOB_DO_NOT_REMOVE: '1', PLAYWRIGHT_BLOB_OUTPUT_DIR: 'blobs' },
        maxBuffer: 1e8,
      },
      (_failed, output) => resolve(output),
    ),
  );
  const { suites, errors } = JSON.parse(stdout);
  if (errors.length > 0) throw new Error(errors[0].message);
  const specsOf = (suite) => [...suite.specs, ...(suite.suites ?? []).flatMap(specsOf)];
  return suites.flatMap(specsOf).flatMap(({ title, file, tests }) =>
    tests.map(({ projectName, results: [result] }) => ({
      title,
      file,
      build: projectName,
      status: result?.status,
      error: result?.error?.message,
      attachments: result?.attachments.map(({ contentType }) => contentType),
    })),
  );
}
