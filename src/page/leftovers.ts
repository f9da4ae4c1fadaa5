import { listen } from './builtins.ts';
import type { Realm } from './protocol.ts';
import { advanceTo, advanceToNextStep, now } from './time/clock.ts';

/** In session storage only between two documents, so that the app never sees it. */
const HANDOVER = '__guirip_time';
const UNLOAD_EVENTS = ['beforeunload', 'pagehide', 'unload', 'visibilitychange'];

let retired = false;

/** Goes on from the time at which the last document of this test was left. False if there was none. */
export function takeOverClock(): boolean {
  const left = sessionStorage.getItem(HANDOVER);
  sessionStorage.removeItem(HANDOVER);
  if (left !== null) {
    advanceTo(Number(left));
    advanceToNextStep();
  }
  listen(window, 'pagehide', () => retired || sessionStorage.setItem(HANDOVER, String(now())));
  return left !== null;
}

export function installLeftovers(realm: Realm): void {
  for (const type of UNLOAD_EVENTS) listen(realm, type, (event) => retired && event.stopImmediatePropagation());
}

/** Whether the test is over, so that nothing may be stored any more. */
export function isRetired(): boolean {
  return retired;
}

export function retire(): void {
  retired = true;
  localStorage.clear();
  sessionStorage.clear();
  window.name = '';
  // From its own address, loading the start page would be a reload, which keeps scroll and history state.
  History.prototype.replaceState.call(history, null, '', `${location.origin}/__guirip_left`);
}
