import type {
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestType,
} from '@playwright/test';
import { describeDifference } from '../oracles/index.ts';
import { replay } from './api/replay.ts';
import { launchArguments } from './browser/chromium/launch-arguments.ts';
import { loadConfig } from './config/load.ts';
import type { Options } from './config/options.ts';
import { GuiripError } from './model/errors.ts';
import type { Shot } from './model/evidence.ts';
import { evenlyMixed } from './model/shard.ts';
import { findingLines } from './report/terminal/finding.ts';
import { PLAIN } from './report/terminal/style.ts';
import { testTitles } from './report/titles.ts';
import { paragraphs } from './report/words.ts';
import { DEFAULT_APPROVALS, DEFAULT_OUT, pathsIn } from './store/paths.ts';
import { readRecordingSync } from './store/recording-reader.ts';

/** Confirming a difference takes a test's steps a few times more. */
const MS_A_STEP = 3000;

/**
 * Playwright Test hands the project's `use` options to every context that does not set its own, so its headers,
 * credentials, proxy and client certificates apply by themselves. These would make a page differ from its recording.
 */
const AS_RECORDED = {
  acceptDownloads: true,
  colorScheme: 'light',
  contrast: 'no-preference',
  deviceScaleFactor: 1,
  forcedColors: 'none',
  hasTouch: false,
  isMobile: false,
  javaScriptEnabled: true,
  reducedMotion: 'no-preference',
} satisfies Partial<PlaywrightTestOptions>;

export interface RecordedTestsOptions extends Omit<Options, 'out' | 'browser'> {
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
      async ({ launchOptions, browserName }, use) => {
        if (browserName !== 'chromium') return use(launchOptions);
        await use({ ...launchOptions, args: await launchArguments(launchOptions.args) });
      },
      { scope: 'worker' },
    ],
  });
  test.describe('guirip', () => {
    test.describe.configure({ mode: 'parallel' });
    test.use(AS_RECORDED);
    test.skip(({ browserName }) => browserName !== 'chromium', 'guirip drives Chromium only');
    const titleOf = testTitles();
    const titled = recording.tests.map((recorded) => ({ recorded, title: titleOf(recorded.steps) }));
    // Playwright gives each shard a stretch of equally many tests, and a recording has its short ones first.
    for (const { recorded, title } of evenlyMixed(titled, (one) => one.recorded.steps.length)) {
      test(title, async ({ browser, baseURL, storageState, ignoreHTTPSErrors }, info) => {
        if (!baseURL)
          throw new GuiripError('bad-config', 'There is no baseURL. Set "use.baseURL" in Playwright\'s config.');
        if (info.timeout > 0) info.setTimeout(info.timeout + recorded.steps.length * MS_A_STEP);
        const shots = new Map<string, Shot | undefined>();
        const own = { approvals: DEFAULT_APPROVALS, ...(await loadConfig(config)), budget: undefined, ...options };
        const readsSources = own.forms?.some(({ sources }) => sources) && recorded.steps.some(({ expects }) => expects);
        if (readsSources && info.config.workers > 1)
          throw new GuiripError(
            'bad-config',
            "Another worker's test could write to the logs, files or data that this test reads. Give Playwright --workers=1.",
          );
        const { findings, flaky } = await replay(
          baseURL,
          { ...recording, tests: [recorded] },
          {
            ...withProjectOptions(own, { storageState, ignoreHTTPSErrors }),
            browser,
            evidence: 'pictures',
            onEvent: (event): void => {
              if (event.type === 'evidence') shots.set(event.finding.id, event.shots.candidate);
              options.onEvent?.(event);
            },
          },
        );
        for (const { summary } of flaky) info.annotations.push({ type: 'flaky', description: summary });
        for (const { id } of findings) {
          const image = shots.get(id)?.image;
          if (image) await info.attach(id, { body: Buffer.from(image, 'base64'), contentType: 'image/webp' });
        }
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

/** Adds the `use` options that guirip's contexts set themselves, and so would not inherit. */
function withProjectOptions(
  own: Options,
  { storageState, ignoreHTTPSErrors }: Pick<PlaywrightTestOptions, 'storageState' | 'ignoreHTTPSErrors'>,
): Options {
  // An empty state is how a project says that its tests start logged out.
  const isEmpty = typeof storageState === 'object' && !storageState.cookies?.length && !storageState.origins?.length;
  return {
    ...own,
    storageState: own.storageState ?? (isEmpty ? undefined : storageState),
    http: { ...own.http, ignoreCertificateErrors: own.http?.ignoreCertificateErrors || ignoreHTTPSErrors },
  };
}
