// Makes a fresh clone ready to run: dependencies, the build and a browser. It may import only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const DOWNLOAD_WITHIN_MS = 120_000;
const APT_WITHIN_MS = 600_000;
const BROWSER_PACKAGES = [['chromium-headless-shell'], ['chromium']];
// `php-cgi` meets DokuWiki's need for `php`, which would otherwise bring in Apache and start it.
const WIKI_PACKAGES = ['dokuwiki', 'php-cli', 'php-cgi'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function say(message) {
  console.error(`setup: ${message}`);
}

function fail(message) {
  say(message);
  process.exit(2);
}

/** Whether the command succeeded. Its output goes to stderr, which leaves stdout to the script that follows. */
function run(command, args, options = {}) {
  return spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options }).status === 0;
}

function dependenciesAreCurrent() {
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  // npm writes this last, so an install that was interrupted has none.
  if (!existsSync('node_modules/.package-lock.json')) return false;
  return Object.entries(read('package-lock.json').packages).every(([folder, { version, optional }]) => {
    const manifest = `${folder}/package.json`;
    return folder === '' || (existsSync(manifest) ? read(manifest).version === version : optional);
  });
}

/** Why guirip cannot start a browser; undefined where it can. */
async function browserProblem() {
  const { launchBrowser } = await import('../dist/src/browser/chromium/launch.js');
  try {
    await (await launchBrowser(false)).close();
    return undefined;
  } catch (error) {
    if (error.code !== 'no-browser') throw error;
    return error.message;
  }
}

function downloadBrowser() {
  say("No browser starts here. Downloading Playwright's headless Chromium.");
  const args = ['node_modules/playwright/cli.js', 'install', 'chromium-headless-shell'];
  return run(process.execPath, args, { timeout: DOWNLOAD_WITHIN_MS });
}

/** Installs the first of these lists of packages that can be installed. */
function installWithApt(announcement, ...choices) {
  if (!run('apt-get', ['--version'], { stdio: 'ignore' })) return false;
  say(announcement);
  // `sudo -n` fails where it would ask for a password.
  const [command, ...prefix] = [
    ...(process.getuid() === 0 ? [] : ['sudo', '-n']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
  ];
  const apt = (...args) => run(command, [...prefix, 'apt-get', '-qq', ...args], { timeout: APT_WITHIN_MS });
  apt('update');
  return choices.some((names) => apt('install', '--yes', '--no-install-recommends', ...names));
}

function installSystemBrowser() {
  return installWithApt(
    "That gave no browser. Installing the system's Chromium package with apt-get.",
    ...BROWSER_PACKAGES,
  );
}

/** The tests of staging sites run on a real wiki. PHP's own server runs it, so no web server is installed. */
function provideWiki() {
  const isThere = () => existsSync('/usr/share/dokuwiki/doku.php') && run('php', ['--version'], { stdio: 'ignore' });
  if (
    isThere() ||
    (installWithApt('Installing DokuWiki and PHP with apt-get, for the tests.', WIKI_PACKAGES) && isThere())
  )
    return;
  say(`DokuWiki is missing, so its tests will fail. On Debian, run "sudo apt-get install ${WIKI_PACKAGES.join(' ')}".`);
}

async function provideBrowser() {
  const problem = await browserProblem();
  if (!problem) return;
  // No other browser would be used while this is set.
  if (process.env.GUIRIP_BROWSER) fail(problem);
  for (const install of [downloadBrowser, installSystemBrowser]) {
    if (install() && !(await browserProblem())) return;
  }
  fail(
    'No browser could be installed. Run "npx playwright install --with-deps chromium-headless-shell", or on Debian ' +
      '"sudo apt-get install chromium-headless-shell", or set GUIRIP_BROWSER to a Chromium binary.',
  );
}

if (!dependenciesAreCurrent()) {
  say('Installing the dependencies.');
  // On Windows npm is a batch file, which only a shell can start.
  if (
    !run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--ignore-scripts'], {
      shell: process.platform === 'win32',
    })
  )
    fail('"npm ci" failed. Its output is above.');
}
if (!run(process.execPath, ['scripts/build.mjs'])) fail('The build failed. Its output is above.');
await provideBrowser();
if (process.argv.includes('--wiki')) provideWiki();
