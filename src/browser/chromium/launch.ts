import type { Browser } from '@playwright/test';
import { GuiripError } from '../../model/errors.ts';
import { playwright } from '../playwright.ts';
import { browserCandidates } from './executable.ts';

/** On these, Playwright would close the browser and let the process go on, which looks like a crash to recover from. */
const SIGNALS = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };

/** Playwright knows where each system keeps these, which on macOS and Windows is not on the path. */
const CHANNELS = ['chrome', 'msedge'];

export async function launchBrowser(headed: boolean, args: string[] = []): Promise<Browser> {
  const installed = browserCandidates(headed).map((executablePath) => ({ executablePath, channel: undefined }));
  const channels = process.env.GUIRIP_BROWSER
    ? []
    : CHANNELS.map((channel) => ({ executablePath: undefined, channel }));
  for (const { executablePath, channel } of [...installed, ...channels]) {
    try {
      return await playwright().chromium.launch({
        executablePath,
        channel,
        headless: !headed,
        args,
        ...SIGNALS,
      });
    } catch (error) {
      const [cause = ''] = String((error as Error).message)
        .replace('browserType.launch: ', '')
        .split('\n');
      if (
        executablePath === undefined &&
        /Executable doesn't exist|distribution '.*' is not (found|supported)/.test(cause)
      )
        continue;
      const advice = headed
        ? 'Run without --headed where there is no display'
        : 'Set GUIRIP_BROWSER to a Chromium that runs';
      throw new GuiripError(
        'no-browser',
        `${executablePath ?? channel ?? "Playwright's Chromium"} did not start (${cause}). ${advice}.`,
      );
    }
  }
  throw new GuiripError(
    'no-browser',
    `No browser was found. Run "npx playwright install chromium${headed ? '' : '-headless-shell'}", or set GUIRIP_BROWSER to a Chromium binary.`,
  );
}
