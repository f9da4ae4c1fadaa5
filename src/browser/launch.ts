import type { Browser } from 'playwright';
import { GuiripError } from '../model/errors.ts';
import { browserCandidates } from './executable.ts';
import { playwright } from './playwright.ts';

const DISABLED_FEATURES = [
  // Holds a page's tasks back until the frame after each input.
  'DeferRendererTasksAfterInput',
  // Builds a new frame host and compositor for each load.
  'RenderDocument',
  // Chromium reads only the last such list, so those of Playwright's that matter here are repeated.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
  'Translate',
];

const ENGINE_FLAGS = [
  // A script that is compiled on another thread runs some time after its last byte, and nothing says when.
  '--no-script-streaming',
  // Optimized code goes with its page, so only what is very hot repays the compiling within one test.
  '--invocation-count-for-maglev=10000',
  '--invocation-count-for-turbofan=50000',
];

export const LAUNCH_ARGUMENTS = [
  `--disable-features=${DISABLED_FEATURES.join()}`,
  '--disable-smooth-scrolling',
  `--js-flags=${ENGINE_FLAGS.join(' ')}`,
];

/** On these, Playwright would close the browser and let the process go on, which looks like a crash to recover from. */
const SIGNALS = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };

export async function launchBrowser(headed: boolean): Promise<Browser> {
  for (const executablePath of browserCandidates(headed)) {
    try {
      return await playwright().chromium.launch({
        executablePath,
        headless: !headed,
        args: LAUNCH_ARGUMENTS,
        ...SIGNALS,
      });
    } catch (error) {
      const [cause = ''] = String((error as Error).message)
        .replace('browserType.launch: ', '')
        .split('\n');
      if (executablePath === undefined && cause.includes("Executable doesn't exist")) continue;
      const advice = headed
        ? 'Run without --headed where there is no display'
        : 'Set GUIRIP_BROWSER to a Chromium that runs';
      throw new GuiripError(
        'no-browser',
        `${executablePath ?? "Playwright's Chromium"} did not start (${cause}). ${advice}.`,
      );
    }
  }
  throw new GuiripError(
    'no-browser',
    `No browser was found. Run "npx playwright install chromium${headed ? '' : '-headless-shell'}", or set GUIRIP_BROWSER to a Chromium binary.`,
  );
}
