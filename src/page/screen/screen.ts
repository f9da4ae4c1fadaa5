import { once } from 'es-toolkit/function';
import type { LayoutFault, PaneView, Screen } from '../../model/properties/shared/screen.ts';
import { pageCover } from '../aim.ts';
import { listen } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import type { Branch } from '../widgets/branch.ts';
import { focusedCaret, installCaret } from './caret.ts';
import { beginClipboard, copiedText, installClipboard } from './clipboard.ts';
import { pageFaultOf } from './clipping.ts';
import { Containments } from './containment.ts';
import { Covering } from './covering.ts';
import { drawnEdgesOf } from './drawn-edges.ts';
import { focusedAmong, installFocus } from './focus.ts';
import { beginLayers, stepsOfLayers } from './layer-ages.ts';
import { type Measured, measure } from './measure.ts';
import { noteBrowserScrolls, panesOf, viewOf } from './panes.ts';
import { beginTabStops, tabStopsAmong } from './tab-stops.ts';

/** A pane that has so many widgets and shows none is blank. One that shows fewer is doubtful. */
const ROWS_OF_LIST = 3;

export function installScreen(realm: Realm): void {
  installFocus(realm);
  installCaret(realm);
  installClipboard(realm);
  listen(realm, 'popstate', noteBrowserScrolls);
  const [entry] = realm.performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (realm === window && entry?.type !== 'navigate') noteBrowserScrolls();
}

export function beginScreen(): void {
  beginClipboard();
  beginLayers();
  beginTabStops();
}

export function screenOf(tree: Branch, shownText: () => string): Screen {
  const { element: root, widgets } = tree;
  const containments = new Containments();
  const subjects = once(() => measure(tree, containments));
  const panes = once(() => panesOf(subjects(), containments, tree));
  const views = once(() => panes().map((pane): [Element, PaneView] => [pane.clip.element, viewOf(pane)]));
  return {
    root,
    layoutFaults(): [Element, LayoutFault][] {
      const ofPage = pageFaultOf(containments.of(root).clip, () => pageCover() !== undefined);
      const ofPanes = views().flatMap(([pane, view]) => (pane === root ? [] : entryOf(pane, blanknessOf(view))));
      return [...entryOf(root, ofPage), ...ofPanes, ...faultsOf(subjects(), containments)];
    },
    panes: () => views().filter(([, { first, last }]) => first <= last),
    drawnEdges: () => panes().flatMap(drawnEdgesOf),
    focused: () => focusedAmong(widgets),
    caret: focusedCaret,
    tabStops: () => tabStopsAmong(widgets),
    copiedText: () => copiedText(shownText),
  };
}

function faultsOf(subjects: readonly Measured[], containments: Containments): [Element, LayoutFault][] {
  const inSight = subjects.filter(
    ({ clipping }) => clipping?.kind !== 'cut off by' && clipping?.kind !== 'off the screen',
  );
  const covered = new Covering(containments, stepsOfLayers(containments.layers)).faultsOf(inSight);
  const faulty = subjects.filter((subject) => subject.clipping || covered.has(subject));
  return faulty.flatMap((subject) => {
    const [own, crossing] = [subject.clipping, covered.get(subject)];
    // An overlap must say that the widget is whole, since it is judged for being cut.
    const isCovered = own?.kind === 'doubtful' && crossing?.kind === 'covered by';
    return entryOf(subject.widget.element, isCovered ? crossing : (own ?? crossing));
  });
}

function blanknessOf({ first, last, total }: PaneView): LayoutFault | undefined {
  if (last - first + 1 >= ROWS_OF_LIST) return undefined;
  return { kind: first > last && total >= ROWS_OF_LIST ? 'blank' : 'doubtful' };
}

function entryOf(element: Element, fault: LayoutFault | undefined): [Element, LayoutFault][] {
  return fault ? [[element, fault]] : [];
}
