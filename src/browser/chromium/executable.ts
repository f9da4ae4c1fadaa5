import { existsSync } from 'node:fs';
import which from 'which';
import { GuiripError } from '../../model/errors.ts';
import { playwright } from '../playwright.ts';

const HEADLESS_ONLY = ['chromium-headless-shell', 'chrome-headless-shell'];
const WITH_WINDOW = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browsers to try, best first. `undefined` stands for Playwright's own. */
export function browserCandidates(headed: boolean): (string | undefined)[] {
  const named = process.env.GUIRIP_BROWSER;
  if (named) {
    const found = existsSync(named) ? named : onPath(named);
    if (found) return [found];
    throw new GuiripError('no-browser', `GUIRIP_BROWSER names ${named}, which does not exist. Correct it or unset it.`);
  }
  const installed = [...(headed ? [] : HEADLESS_ONLY), ...WITH_WINDOW].flatMap((name) => onPath(name) ?? []);
  // Playwright tells only where its full browser would be; its headless shell may be there without it.
  return headed && !existsSync(playwright().chromium.executablePath()) ? installed : [undefined, ...installed];
}

function onPath(name: string): string | undefined {
  return which.sync(name, { nothrow: true }) ?? undefined;
}
