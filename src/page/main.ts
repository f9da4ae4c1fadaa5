// Runs in every frame before the app does. The top frame's copy serves all frames of its origin,
// so that a page has one clock and one list of what it waits for.

import { installBreakpoints } from './actions/breakpoints.ts';
import { installListeners } from './actions/listeners.ts';
import { createAgent } from './agent.ts';
import { listen } from './builtins.ts';
import { installSheetEdits } from './changes/sheet-edits.ts';
import { shutRoots } from './facts.ts';
import { installLeftovers, takeOverClock } from './leftovers.ts';
import { installProbeMarks } from './probe-marks.ts';
import { AGENT, type PageSettings, type Realm } from './protocol.ts';
import { installScreen } from './screen/screen.ts';
import { installSecrets } from './secrets.ts';
import { hearWorkersSockets, installSockets } from './sockets/page.ts';
import { installStorage, restoreLogin } from './storage.ts';
import { installStrayHover } from './stray-hover.ts';
import { installAsyncApis } from './time/async-apis.ts';
import { installChance, reseed } from './time/chance.ts';
import { installChannels } from './time/channels.ts';
import { installClock } from './time/clock.ts';
import { installRendering, watchMutations } from './time/rendering.ts';
import { installRequests } from './time/requests.ts';
import { installScheduling } from './time/scheduling.ts';
import { beginTimers, installTimers } from './time/timers.ts';
import { addRoot } from './tree.ts';
import { installFilePickers, installUploads } from './uploads.ts';
import { installPictures } from './widgets/pictures.ts';
import { wrap } from './wrap.ts';

/** Defined by the script that wraps this bundle. */
declare const settings: PageSettings;

const ADOPT = `${AGENT}_adopt`;
const startDate = settings.date ?? Date.now();
const instrumented = new WeakSet<object>();

function watch(root: Document | ShadowRoot): void {
  addRoot(root);
  watchMutations(root);
}

function instrument(realm: Realm): void {
  watch(realm.document);
  // A window's first, empty document hands its globals on to the next.
  if (instrumented.has(realm.Object)) return;
  instrumented.add(realm.Object);
  installClock(realm, startDate);
  installTimers(realm);
  if (settings.seed !== null) installChance(realm);
  installListeners(realm);
  installRequests(realm, settings);
  installChannels(realm, settings.home);
  installSockets(realm, settings);
  installAsyncApis(realm);
  installScheduling(realm);
  installRendering(realm);
  installPictures(realm);
  installUploads(realm);
  installLeftovers(realm);
  if (settings.probes) installProbeMarks(realm);
  installStorage(realm);
  installSecrets(realm);
  installScreen(realm);
  installStrayHover(realm);
  installBreakpoints(realm);
  installSheetEdits(realm);
  // Chromium looks for an element's wheel listener only where it paints. With one on the window, it hands on every turn.
  listen(realm, 'wheel', () => undefined);
  if (!settings.replaysVersion1) installFilePickers(realm);
  wrap(realm.Element.prototype, 'attachShadow', (call, _host, parameters) => {
    const [init] = parameters as [ShadowRootInit | undefined];
    const isOpened = settings.opensRoots && init?.mode === 'closed';
    if (isOpened) parameters[0] = { ...init, mode: 'open' };
    const root = call();
    if (isOpened) shutRoots.add(root);
    watch(root);
    return root;
  });
}

/** In a sandbox without scripts, this code runs but no listener does. */
function runsScripts(): boolean {
  const target = new EventTarget();
  target.addEventListener('probe', (event) => event.preventDefault());
  return !target.dispatchEvent(new Event('probe', { cancelable: true }));
}

function start(): void {
  // A frame of another origin has no `frameElement`. It gets an agent of its own if it is in scope.
  const host = frameElement?.ownerDocument.defaultView ?? window;
  const adopt: ((realm: Realm) => void) | undefined = Reflect.get(host, ADOPT);
  if (!adopt && window !== top) {
    if (![settings.origin, ...settings.origins].includes(location.origin) || !runsScripts()) return;
    if (location.origin !== settings.origin)
      Object.assign(settings, {
        home: `${location.origin}/`,
        origins: [settings.origin, ...settings.origins],
        origin: location.origin,
      });
  }
  if (!Object.hasOwn(window, ADOPT)) Object.defineProperty(window, ADOPT, { value: adopt ?? instrument });
  if (adopt) {
    adopt(window);
    return;
  }
  const isFirstOfTest = window === top && window.origin !== 'null' && !takeOverClock();
  if (isFirstOfTest && window.origin === settings.origin) restoreLogin(settings.storage);
  reseed(settings.seed ?? 0);
  beginTimers('load');
  hearWorkersSockets();
  instrument(window);
  Object.defineProperty(window, AGENT, { value: createAgent(settings) });
}

start();
