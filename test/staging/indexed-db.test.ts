import { expect } from '@playwright/test';
import { launchBrowser } from '../../src/browser/chromium/launch.ts';
import { record } from '../../src/index.ts';
import { write } from '../cli/run.ts';
import { test, UNHURRIED } from '../support/product.ts';

/** Its login lives in IndexedDB alone, and Spoil changes it for whatever test comes next. */
const PAGE = `<main id="app"></main><script>
  const opening = indexedDB.open('auth');
  opening.onupgradeneeded = () => opening.result.createObjectStore('users');
  const users = () => opening.result.transaction('users', 'readwrite').objectStore('users');
  const put = (name) => (users().put(name, 'me').transaction.oncomplete = show);
  const show = () => (users().get('me').onsuccess = ({ target: { result } }) => (app.innerHTML = result
    ? '<h1>' + result + '</h1><button onclick="put(\\'Eve\\')">Spoil</button>'
    : '<input type="password" aria-label="Code"><button onclick="put(\\'Ada\\')">Sign in</button>'));
  opening.onsuccess = show;
</script>`;

async function logIn(page, url) {
  await page.goto(url);
  await page.getByText('Sign in').click();
  await page.getByText('Ada').waitFor();
}

const WAYS = {
  'a storage state': async (url) => {
    const path = test.info().outputPath('state.json');
    await using browser = await launchBrowser(false);
    const page = await browser.newPage();
    await logIn(page, url);
    await page.context().storageState({ path, indexedDB: true });
    return { storageState: path };
  },
  steps: async () => ({ login: { steps: [{ click: 'Sign in' }] } }),
  'a module that leaves the app': async () => {
    await write(
      'login.mjs',
      `export default (page, url) => (${logIn})(page, url).then(() => page.goto('about:blank'))`,
    );
    return { login: { module: test.info().outputPath('login.mjs') } };
  },
};

for (const [way, optionsFor] of Object.entries(WAYS))
  test(`every test starts with the IndexedDB of a login by ${way}`, async ({ serve }) => {
    const { url } = await serve(PAGE);
    const { recording } = await record(url, { ...UNHURRIED, criterion: 'events', ...(await optionsFor(url)) });
    expect(recording.tests.map(({ observations }) => observations[0].state[1].name)).toEqual(['Ada', 'Ada']);
  });
