import { playwright } from '../playwright.ts';

const DISABLE = '--disable-features=';

const DISABLED_FEATURES = [
  // Holds a page's tasks back until the frame after each input.
  'DeferRendererTasksAfterInput',
  // Builds a new frame host and compositor for each load.
  'RenderDocument',
  // A page or a worker that the interceptor fulfils has no IP address, so this would take it for public and keep it from
  // loopback and private hosts. The permission would not do: a page on plain HTTP, as in a container, cannot have it.
  'LocalNetworkAccessChecks',
];

const ENGINE_FLAGS = [
  // A script that is compiled on another thread runs some time after its last byte, and nothing says when.
  '--no-script-streaming',
  // Optimized code goes with its page, so only what is very hot repays the compiling within one test.
  '--invocation-count-for-maglev=10000',
  '--invocation-count-for-turbofan=50000',
];

let playwrightsFeatures: Promise<string[]> | undefined;

/** Chromium reads only the last `--disable-features`, so Playwright's, the user's and guirip's are joined in one. */
export async function launchArguments(usersOwn: readonly string[] = []): Promise<string[]> {
  playwrightsFeatures ??= defaultCommandLine().then(disabledIn);
  const features = [...(await playwrightsFeatures), ...disabledIn(usersOwn), ...DISABLED_FEATURES];
  return [
    '--disable-smooth-scrolling',
    `--js-flags=${ENGINE_FLAGS.join(' ')}`,
    ...usersOwn,
    DISABLE + [...new Set(features)].join(),
  ];
}

function disabledIn(args: readonly string[]): string[] {
  return args.flatMap((argument) => (argument.startsWith(DISABLE) ? argument.slice(DISABLE.length).split(',') : []));
}

/**
 * Playwright does not export its arguments, but quotes them when a launch fails. Node refuses them within 15 ms, which
 * is far less than starting a browser to ask it.
 */
async function defaultCommandLine(): Promise<string[]> {
  const [launch] = await Promise.allSettled([playwright().chromium.launchServer({ executablePath: process.execPath })]);
  const failure = launch.status === 'rejected' ? String(launch.reason) : '';
  const line = /<launching> .*/.exec(failure)?.[0];
  if (!line) throw new Error(`Playwright did not tell its browser arguments: ${failure}`);
  return line.split(' ');
}
