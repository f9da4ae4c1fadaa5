import type { Point } from '../model/gestures/input.ts';
import { scrollIntoReach } from '../model/probes.ts';
import { elementAt, pageCover, pointToHit, standInsOf } from './aim.ts';
import { wasBroughtUp } from './screen/layer-ages.ts';
import { focusedElement, isWithin, selfAndAncestors } from './tree.ts';

const AXES = [
  { along: 'y', start: 'top', end: 'bottom', across: 'width', overflow: 'overflowY' },
  { along: 'x', start: 'left', end: 'right', across: 'height', overflow: 'overflowX' },
] as const;

const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';

/** Whether a user could get at the element, or at what stands in for it, by scrolling. Nothing is scrolled to tell. */
export function isScrolledOutOfReach(element: Element): boolean {
  return [element, ...standInsOf(element)].some((one) => takesPointer(one) && (isScrolledAway(one) || isUnderBar(one)));
}

/** Whether its middle lies under a menu that a step has opened. One with no role is known by having taken the focus. */
export function isUnderMenu(element: Element): boolean {
  const hit = elementAt(element.ownerDocument, middleOf(element));
  if (!hit || isWithin(hit, element)) return false;
  const layer = [...selfAndAncestors(hit)].findLast((one) => wasBroughtUp(one) && !isWithin(element, one));
  if (!layer || pageCover()?.contains(hit)) return false;
  const [menu, focused] = [hit.closest('[role=menu], [role=listbox]'), focusedElement()];
  return menu ? !isWithin(element, menu) : focused !== undefined && isWithin(focused, layer);
}

/** Scrolls until a pointer can hit the element. Gives whether the middle of its panes would not do. */
export function scrollTo(element: Element): boolean {
  const targets = [element, ...standInsOf(element)];
  const isHitAtMiddle = (target: Element): boolean => {
    target.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    return pointToHit(element) !== undefined;
  };
  return !targets.some(isHitAtMiddle) && targets.some(scrollIntoReach);
}

/** Brings the element into view, but leaves alone what hides its overflow: that would mend a widget that is cut off. */
export function scrollAsUser(element: Element): void {
  const offsets = [...selfAndAncestors(element)]
    .filter((pane) => /^(hidden|clip)$/.test(getComputedStyle(pane).overflow) && !pane.matches('html, body'))
    .map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  for (const { pane, left, top } of offsets) pane.scrollTo({ left, top, behavior: 'instant' });
}

/** Looks at the element as a step would find it once it has scrolled, and scrolls back. */
export function whileInReach<T>(element: Element, look: (isBehindBar: boolean) => T): T {
  if (pointToHit(element)) return look(false);
  const panes = [element, ...standInsOf(element)].flatMap(ancestorsThroughFrames);
  const offsets = panes.map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  const seen = look(scrollTo(element));
  for (const { pane, left, top } of offsets) pane.scrollTo({ left, top, behavior: 'instant' });
  return seen;
}

function ancestorsThroughFrames(element: Element): Element[] {
  const frame = element.ownerDocument.defaultView?.frameElement;
  return [...selfAndAncestors(element), ...(frame ? ancestorsThroughFrames(frame) : [])];
}

function takesPointer(element: Element): boolean {
  return [element, ...element.children].some((one) => getComputedStyle(one).pointerEvents !== 'none');
}

function middleOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Whether the element is out of sight only because the page, a pane or a frame is scrolled elsewhere. */
function isScrolledAway(element: Element): boolean {
  const { x, y } = middleOf(element);
  for (const pane of selfAndAncestors(element)) {
    if (pane === element || pane.localName === 'body' || pane.localName === 'html') continue;
    const { overflowX, overflowY } = getComputedStyle(pane);
    if (overflowX === 'visible') continue;
    const { left, right, top, bottom } = pane.getBoundingClientRect();
    if (y < top || y > bottom) return scrolls(overflowY);
    if (x < left || x > right) return scrolls(overflowX);
  }
  const view = element.ownerDocument.defaultView ?? window;
  // No scrolling leads to what lies before the page's start, as a link to skip the menu does until it has the focus.
  const isLeftToRight = getComputedStyle(element.ownerDocument.documentElement).direction === 'ltr';
  if (y + view.scrollY < 0 || (isLeftToRight && x + view.scrollX < 0)) return false;
  if (x < 0 || y < 0 || x > view.innerWidth || y > view.innerHeight) return true;
  return view.frameElement !== null && isScrolledAway(view.frameElement);
}

/** The sticky or fixed element at a point, unless `element` is part of it. */
function pinnedAt(point: Point, element: Element): Element | undefined {
  const hit = elementAt(element.ownerDocument, point);
  for (const one of hit ? selfAndAncestors(hit) : []) {
    const { position } = getComputedStyle(one);
    if (position === 'sticky' || position === 'fixed') return isWithin(element, one) ? undefined : one;
  }
  return undefined;
}

/** Whether a sticky or fixed bar lies over the element, and a pane can scroll it out from there. */
function isUnderBar(element: Element): boolean {
  const middle = middleOf(element);
  const bar = pinnedAt(middle, element);
  if (!bar) return false;
  const { left, right, top, bottom } = bar.getBoundingClientRect();
  // A menu that hangs from a bar is no part of it.
  if (middle.x < left || middle.x > right || middle.y < top || middle.y > bottom) return false;
  for (const pane of selfAndAncestors(element)) {
    if (pane !== element && AXES.some((axis) => canScrollClear(element, bar, pane, axis))) return true;
    if (getComputedStyle(pane).position === 'fixed') break;
  }
  return false;
}

function canScrollClear(element: Element, bar: Element, pane: Element, axis: (typeof AXES)[number]): boolean {
  const { along, start, end, across, overflow } = axis;
  const isPage = pane === element.ownerDocument.scrollingElement;
  const style = getComputedStyle(pane)[overflow];
  if (!scrolls(style) && !(isPage && style === 'visible')) return false;
  const port = isPage ? new DOMRect(0, 0, pane.clientWidth, pane.clientHeight) : pane.getBoundingClientRect();
  // A fixed thing that does not span the pane is a menu, a message or a dialog, which users close.
  if (getComputedStyle(bar).position === 'fixed' && bar.getBoundingClientRect()[across] < port[across] / 2)
    return false;
  const [back, range] =
    along === 'y'
      ? [pane.scrollTop, pane.scrollHeight - pane.clientHeight]
      : [pane.scrollLeft, pane.scrollWidth - pane.clientWidth];
  const middle = middleOf(element);
  const isClearPast = (side: typeof start | typeof end, room: number): boolean => {
    const point = { ...middle };
    // Bars may be stacked, as a table's head under the page's.
    for (let over: Element | undefined = bar; over; over = pinnedAt(point, element)) {
      const next = over.getBoundingClientRect()[side] + (side === end ? 2 : -2);
      const isOnward = side === end ? next > point[along] : next < point[along];
      if (!isOnward || next <= port[start] || next >= port[end]) return false;
      point[along] = next;
    }
    return Math.abs(point[along] - middle[along]) <= room;
  };
  return isClearPast(end, back) || isClearPast(start, range - back);
}
