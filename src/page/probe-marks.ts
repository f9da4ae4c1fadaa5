import { MOST_PROBES, PROBE_MARKS, type SelectorProbe } from '../model/change.ts';
import { listen } from './builtins.ts';
import { isRetired } from './leftovers.ts';
import type { Realm } from './protocol.ts';
import { liveRoots } from './tree.ts';

/** In session storage only between two documents. A click that leaves the page has run code too. */
const HANDOVER = '__guirip_probes';

let marks: Uint8Array | undefined;

/** The page's frames share its marks. */
export function installProbeMarks(realm: Realm): void {
  if (!marks) {
    marks = new Uint8Array(MOST_PROBES);
    if (window.origin !== 'null') handOver(marks);
  }
  Object.defineProperty(realm, PROBE_MARKS, { value: marks });
}

/** The probes that have run since the last call, and those whose selectors match now. */
export function takeRunProbes(selectors: readonly SelectorProbe[]): number[] {
  return [...takeMarked(), ...selectors.filter(matches).map(({ probe }) => probe)];
}

function takeMarked(): number[] {
  const numbers: number[] = [];
  for (let number = marks?.indexOf(1) ?? -1; marks && number >= 0; number = marks.indexOf(1, number)) {
    marks[number] = 0;
    numbers.push(number);
  }
  return numbers;
}

function matches({ selector, media }: SelectorProbe): boolean {
  const applies = CSS.supports(`selector(:not(${selector}))`) && media.every((query) => matchMedia(query).matches);
  return applies && liveRoots().some((root) => root.querySelector(selector));
}

function handOver(own: Uint8Array): void {
  for (const number of sessionStorage.getItem(HANDOVER)?.match(/\d+/g) ?? []) own[Number(number)] = 1;
  sessionStorage.removeItem(HANDOVER);
  listen(window, 'pagehide', () => isRetired() || sessionStorage.setItem(HANDOVER, takeMarked().join()));
}
