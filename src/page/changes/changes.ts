import { sumBy } from 'es-toolkit/math';
import { areSame } from '../../model/collections.ts';
import { DEFINITIONS } from '../../model/properties/index.ts';
import type { PageSettings } from '../protocol.ts';
import { rulesOf, sheetsOf } from '../style-sheets.ts';
import { liveRoots } from '../tree.ts';
import type { Watch } from '../widgets/watches.ts';
import { stateOfSheets } from './sheet-edits.ts';
import { stateSelectors } from './state-selectors.ts';
import { type Changes, DocumentTracker } from './tracker.ts';

/** A smaller page is read sooner than its changes are worked out. */
const LARGE_PAGE = 1500;

let lastState: unknown[] = [];
let tracker: DocumentTracker | undefined;
let hasTriedToTrack = false;

/** What has changed since the last reading, or nothing if changes are not being tracked. */
export function takeChanges(settings: PageSettings, secrets: number, watches: readonly Watch[]): Changes | undefined {
  const elements = document.getElementsByTagName('*').length;
  const state = elements >= LARGE_PAGE && !comparesCoordinates(settings) ? [secrets, ...stateOfPage()] : [];
  const isAgain = areSame(state, lastState);
  if (!isAgain) {
    tracker?.stop();
    [lastState, tracker, hasTriedToTrack] = [state, undefined, false];
  }
  // Going through many rules would not repay an app that loads a page for each step, so that waits for a second reading.
  if (state.length > 0 && !hasTriedToTrack && (isAgain || ruleCount() < elements / 2)) {
    const selectors = stateSelectors(settings.ignoreRegions);
    [tracker, hasTriedToTrack] = [selectors && new DocumentTracker(selectors), true];
  }
  return tracker?.take(watches);
}

function ruleCount(): number {
  return sumBy(sheetsOf(document), (sheet) => rulesOf(sheet)?.length ?? 0);
}

/** Any change may then show on any widget. */
function comparesCoordinates({ properties }: PageSettings): boolean {
  return properties.some((name) => DEFINITIONS[name].aspect === 'layout');
}

/** What any element's reading may depend on. */
function stateOfPage(): unknown[] {
  const { documentElement, baseURI, designMode, fullscreenElement, fonts } = document;
  return [
    ...[documentElement, location.href, baseURI, designMode, fullscreenElement],
    ...[innerWidth, innerHeight, liveRoots().length],
    ...Array.from(fonts, ({ status }) => status),
    ...stateOfSheets(),
  ];
}
