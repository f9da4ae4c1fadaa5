import type { Browser } from 'playwright';
import { GuiripError } from '../../model/errors.ts';
import { playwright } from '../playwright.ts';
import { browserCandidates } from './executable.ts';

/** On these, Playwright would close the browser and let the process go on, which looks like a crash to recover from. */
const SIGNALS = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };

export async function launchBrowser(headed: boolean, args: string[] = []): Promise<Browser> {
  for (const executablePath of browserCandidates(headed)) {
    try {
      return await playwright().chromium.launch({
        executablePath,
        headless: !headed,
        args,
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
