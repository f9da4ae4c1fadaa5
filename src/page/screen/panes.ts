import { areSame, groupBy } from '../../model/collections.ts';
import type { PaneView } from '../../model/properties/shared/screen.ts';
import { focusedElement, isWithin } from '../tree.ts';
import type { Branch } from '../widgets/branch.ts';
import { type Axis, X, Y } from './boxes.ts';
import { type Clip, type Containments, canScroll, scrollerOf } from './containment.ts';
import type { Subject } from './subjects.ts';

/** A pane that is within so many pixels of an end is there. */
const SLACK = 2;

/** What was on the screen at the last reading. */
let last: { tree?: Branch; panes: Element[] } = { panes: [] };

/** The same at the start of the step, once guirip had scrolled to its widget. */
let start: { tree?: Branch; offsets: Map<Element, Record<Axis['offset'], number>>; focused?: Element } = {
  offsets: new Map(),
};

/** The browser puts a page back where it was left, and follows Tab from stop to stop. */
let isMovedByBrowser = false;

/** Where the panes were at the start of the step, or when that was last asked. */
let lastPlaces: number[] = [];

export function notePanes(): void {
  const offsetsOf = ({ scrollLeft, scrollTop }: Element): Record<Axis['offset'], number> => ({ scrollLeft, scrollTop });
  const offsets = new Map(last.panes.map((pane) => [pane, offsetsOf(scrollerOf(pane))]));
  start = { tree: last.tree, offsets, focused: focusedElement() };
  isMovedByBrowser = false;
  takeScrolling();
}

/** Whether a pane has been scrolled since this was last asked. */
export function takeScrolling(): boolean {
  const before = lastPlaces;
  lastPlaces = last.panes.map(scrollerOf).flatMap(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  return !areSame(before, lastPlaces);
}

export function noteBrowserScrolls(): void {
  isMovedByBrowser = true;
}

/** The page, or an element that scrolls, with the widgets that move as it does. */
export interface Pane {
  clip: Clip;
  members: readonly Subject[];
}

export function panesOf(subjects: readonly Subject[], containments: Containments, tree: Branch): Pane[] {
  const panes = [...groupBy(subjects, ({ containment }) => containment.carrier)].flatMap(([element, members]) => {
    const { clip } = containments.of(element);
    return clip.element === element && canScroll(clip) ? { clip, members } : [];
  });
  last = { tree, panes: panes.map(({ clip }) => clip.element) };
  return panes;
}

/** `first` is beyond `last` where a pane has none of its widgets in view. */
export function viewOf({ clip, members }: Pane): PaneView {
  const { element, port, overflowY } = clip;
  const axis = overflowY.kind === 'scrolled' && overflowY.excess > 1 ? Y : X;
  const isInView = ({ bounds }: Subject): boolean =>
    bounds[axis.end] > port[axis.start] && bounds[axis.start] < port[axis.end];
  // A log that grows upward, and a page from right to left, count their offset down from 0.
  const { excess, offset } = clip[axis.overflow];
  const isReversed = axis === Y && getComputedStyle(element).flexDirection === 'column-reverse';
  const fromStart = isReversed ? excess + offset : Math.abs(offset);
  const position = fromStart <= SLACK ? 'start' : fromStart >= excess - SLACK ? 'end' : 'middle';
  const first = members.findIndex(isInView) + 1 || members.length + 1;
  return {
    position,
    movedBy: moverOf(element, axis, position),
    first,
    last: members.findLastIndex(isInView) + 1,
    total: members.length,
  };
}

function moverOf(pane: Element, axis: Axis, position: PaneView['position']): PaneView['movedBy'] {
  const isNew = !start.offsets.has(pane) && !(start.tree && showsWidgetsIn(pane, start.tree));
  const shift = Math.abs(scrollerOf(pane)[axis.offset]) - Math.abs(start.offsets.get(pane)?.[axis.offset] ?? 0);
  // A pane whose content has shrunk is pushed back, and still at its end.
  if (!isNew && (Math.abs(shift) <= SLACK || (shift < 0 && position === 'end'))) return undefined;
  const focused = focusedElement();
  const followsFocus = focused !== undefined && focused !== start.focused && isNewlyInView(focused, pane, shift);
  return isMovedByBrowser || followsFocus ? 'browser' : 'app';
}

function showsWidgetsIn(pane: Element, { element, widgets, branches }: Branch): boolean {
  return element === pane ? widgets.some(({ plain }) => !plain) : branches.some((one) => showsWidgetsIn(pane, one));
}

/** Whether the pane's move has brought the element into view. */
function isNewlyInView(element: Element, pane: Element, shift: number): boolean {
  if (!isWithin(element, pane)) return false;
  const { top, bottom } = element.getBoundingClientRect();
  const port =
    pane === pane.ownerDocument.documentElement ? { top: 0, bottom: innerHeight } : pane.getBoundingClientRect();
  const isIn = (by: number): boolean => top + by >= port.top - SLACK && bottom + by <= port.bottom + SLACK;
  return isIn(0) && !isIn(shift);
}
