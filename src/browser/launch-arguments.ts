import { playwright } from './playwright.ts';

const DISABLE = '--disable-features=';

const SLOW_FEATURES = [
  // Holds a page's tasks back until the frame after each input.
  'DeferRendererTasksAfterInput',
  // Builds a new frame host and compositor for each load.
  'RenderDocument',
];

/**
 * A page that the interceptor fulfils has no IP address, so Chromium takes it for public and keeps it from loopback and
 * private hosts. The permission of that name would not do: a page on plain HTTP, as in a container, cannot have it.
 */
const LOCAL_NETWORK_CHECKS = 'LocalNetworkAccessChecks';

const ENGINE_FLAGS = [
  // A script that is compiled on another thread runs some time after its last byte, and nothing says when.
  '--no-script-streaming',
  // Optimized code goes with its page, so only what is very hot repays the compiling within one test.
  '--invocation-count-for-maglev=10000',
  '--invocation-count-for-turbofan=50000',
];

export interface LaunchNeeds {
  /** Whether the interceptor serves pages in their server's place: rewritten ones, or those of a recorded backend. */
  fulfilsPages?: boolean;
  /** The user's own arguments. */
  args?: readonly string[];
}

let playwrightsFeatures: Promise<string[]> | undefined;

/** Chromium reads only the last `--disable-features`, so Playwright's, the user's and guirip's are joined in one. */
export async function launchArguments({ fulfilsPages, args = [] }: LaunchNeeds = {}): Promise<string[]> {
  playwrightsFeatures ??= defaultCommandLine().then(disabledIn);
  const features = [
    ...(await playwrightsFeatures),
    ...disabledIn(args),
    ...SLOW_FEATURES,
    ...(fulfilsPages ? [LOCAL_NETWORK_CHECKS] : []),
  ];
  return [
    '--disable-smooth-scrolling',
    `--js-flags=${ENGINE_FLAGS.join(' ')}`,
    ...args,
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
