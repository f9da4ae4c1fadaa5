import type { Page } from '@playwright/test';
import { GuiripError } from '../../model/errors.ts';
import type { Secrets } from '../../safety/secrets.ts';
import { defaultFunctionOf } from '../../store/user-module.ts';
import { type LoginState, loginStateOf } from '../session/context.ts';

/** Runs the user's own login on an empty page. Its default export is given the page and the build's URL. */
export async function runLoginModule(path: string, page: Page, url: string, secrets: Secrets): Promise<LoginState> {
  // The module's password is known only once it has been typed.
  await page.context().exposeFunction('__guirip_secret', (value: string) => secrets.addPassword(value));
  await page.context().addInitScript(() => {
    addEventListener(
      'change',
      ({ target }) => {
        if (target instanceof HTMLInputElement && target.type === 'password')
          Reflect.get(window, '__guirip_secret')(target.value);
      },
      true,
    );
  });
  const logIn = await defaultFunctionOf(path, 'login module', '(page, url) => …');
  try {
    await logIn(page, url);
  } catch (error) {
    // Playwright's further lines quote what was typed.
    const [cause = ''] = String(error instanceof Error ? error.message : error).split('\n');
    throw new GuiripError(
      'bad-login',
      `The login module ${path} failed (${secrets.hide(cause)}). Mend it; --headed shows what it does.`,
    );
  }
  return page.url().startsWith('http')
    ? loginStateOf(page)
    : { state: await page.context().storageState({ indexedDB: true }), sessionStorage: {} };
}
