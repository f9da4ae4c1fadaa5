import type {
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestType,
} from 'playwright/test';
import { describeDifference } from '../oracles/index.ts';
import { LAUNCH_ARGUMENTS } from './browser/launch.ts';
import { newDossier } from './model/dossier.ts';
import { GuiripError } from './model/errors.ts';
import { loadConfig } from './model/files/config.ts';
import { DEFAULT_OUT, pathsIn } from './model/files/paths.ts';
import { readRecordingSync } from './model/files/recording-reader.ts';
import { BROWSER, DOSSIER, type Options } from './model/options.ts';
import { evenlyMixed } from './model/shard.ts';
import { replay } from './replay.ts';
import { findingLines } from './report/finding.ts';
import { PLAIN } from './report/terminal.ts';
import { testTitles } from './report/titles.ts';
import { paragraphs } from './report/words.ts';

/** Confirming a difference takes a test's steps a few times more. */
const MS_A_STEP = 3000;

export interface RecordedTestsOptions extends Options {
  /** The recording's path (default: `.guirip/recording.jsonl`). */
  recording?: string;
  /** The config's path (default: `guirip.yaml`, if it is there). The other options win over it. */
  config?: string;
}

/** Declares each test of a recording as a Playwright test, which replays it on the project's `baseURL`. */
export function recordedTests(
  base: TestType<PlaywrightTestArgs & PlaywrightTestOptions, PlaywrightWorkerArgs & PlaywrightWorkerOptions>,
  { recording: path = pathsIn(DEFAULT_OUT).recording, config, ...options }: RecordedTestsOptions = {},
): void {
  const recording = readRecordingSync(path);
  const test = base.extend({
    launchOptions: [
      ({ launchOptions, browserName }, use) =>
        use(
          browserName === 'chromium'
            ? { ...launchOptions, args: [...LAUNCH_ARGUMENTS, ...(launchOptions.args ?? [])] }
            : launchOptions,
        ),
      { scope: 'worker' },
    ],
  });
  test.describe('guirip', () => {
    test.describe.configure({ mode: 'parallel' });
    test.skip(({ browserName }) => browserName !== 'chromium', 'guirip drives Chromium only');
    const titleOf = testTitles();
    const titled = recording.tests.map((recorded) => ({ recorded, title: titleOf(recorded.steps) }));
    // Playwright gives each shard a stretch of equally many tests, and a recording has its short ones first.
    for (const { recorded, title } of evenlyMixed(titled, (one) => one.recorded.steps.length)) {
      test(title, async ({ browser, baseURL, storageState }, info) => {
        if (!baseURL)
          throw new GuiripError('bad-config', 'There is no baseURL. Set "use.baseURL" in Playwright\'s config.');
        if (info.timeout > 0) info.setTimeout(info.timeout + recorded.steps.length * MS_A_STEP);
        const dossier = newDossier();
        const { findings, flaky } = await replay(
          baseURL,
          { ...recording, tests: [recorded] },
          {
            ...(typeof storageState === 'string' && { storageState }),
            ...(await loadConfig(config)),
            budget: undefined,
            ...options,
            workers: 1,
            [BROWSER]: browser,
            [DOSSIER]: dossier,
          },
        );
        for (const { summary } of flaky) info.annotations.push({ type: 'flaky', description: summary });
        for (const [id, { shots }] of dossier.evidence)
          if (shots.candidate)
            await info.attach(id, { body: Buffer.from(shots.candidate.image, 'base64'), contentType: 'image/webp' });
        if (findings.length > 0)
          throw new Error(
            paragraphs(
              findings.map((finding) => findingLines(finding, { style: PLAIN, describe: describeDifference })),
            ),
          );
      });
    }
  });
}
