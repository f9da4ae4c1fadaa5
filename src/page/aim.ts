import type { Point } from '../model/gestures/input.ts';
import { isWithin, liveRoots, rootOf, selfAndAncestors, shadowOf } from './tree.ts';
import { isField } from './widgets/roles.ts';
import { wrapperOf } from './widgets/wrapper.ts';

/** Where to try within a widget's box, as shares of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.04, 0.04],
  [0.96, 0.96],
] as const;

/** In pixels of the screen. */
const FINGER_RADIUS = 12;

/** Within a label, these keep a click from its field. */
const OWN_CLICKS = 'a[href], button';

export function elementAt(document: Document, { x, y }: Point): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || rootOf(inner) !== shadowOf(hit)) break;
    hit = inner;
  }
  return hit;
}

function reaches(hit: Element, target: Element): boolean {
  // Text that comes through a slot is hit as the host that holds it.
  return isWithin(hit, target) || (shadowOf(hit) === rootOf(target) && target.querySelector('slot') !== null);
}

/** The same point in the top window, unless something there covers the frame. */
function throughFrames(document: Document, point: Point): Point | undefined {
  const frame = document.defaultView?.frameElement;
  if (!frame) return point;
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const outer = {
    x: point.x + box.x + frame.clientLeft + Number.parseFloat(style.paddingLeft),
    y: point.y + box.y + frame.clientTop + Number.parseFloat(style.paddingTop),
  };
  return elementAt(frame.ownerDocument, outer) === frame ? throughFrames(frame.ownerDocument, outer) : undefined;
}

function pointOn(target: Element, isOther: (hit: Element) => boolean): Point | undefined {
  const document = target.ownerDocument;
  const { innerWidth, innerHeight } = document.defaultView ?? window;
  const box = [...target.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
  if (!box) return undefined;
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
  if (width <= 0 || height <= 0) return undefined;

  const isOtherWithin = (spot: Point): boolean => {
    const hit = elementAt(document, spot);
    return hit !== undefined && hit !== target && isWithin(hit, target) && isOther(hit);
  };
  let [crowded, onOther]: (Point | undefined)[] = [];
  for (const [across, down] of SPOTS) {
    const spot = { x: Math.floor(left + width * across), y: Math.floor(top + height * down) };
    const hit = elementAt(document, spot);
    const point = hit && reaches(hit, target) ? throughFrames(document, spot) : undefined;
    if (!hit || !point) continue;
    if (isOther(hit)) onOther ??= point;
    else if (fingerEdges(spot).some(isOtherWithin)) crowded ??= point;
    else return point;
  }
  return crowded ?? onOther;
}

/** Chromium moves a tap onto a control that lies under the edge of the finger. A mouse has no such edge. */
function fingerEdges({ x, y }: Point): Point[] {
  if (navigator.maxTouchPoints === 0) return [];
  const radius = FINGER_RADIUS / (visualViewport?.scale ?? 1);
  const offsets = [-radius, 0, radius];
  return offsets.flatMap((across) => offsets.map((down) => ({ x: x + across, y: y + down })));
}

/** A point where a click lands on the element or what stands in for it, and if possible on no other widget within it. */
export function pointToHit(element: Element, isWidget = (_one: Element): boolean => false): Point | undefined {
  const isOther = (hit: Element): boolean => {
    const owner = [...selfAndAncestors(hit)].find(isWidget);
    return owner !== undefined && owner !== element;
  };
  const point = pointOn(element, isOther);
  const standIn = point ? undefined : standInFor(element);
  return standIn ? pointOn(standIn, (hit) => hit.closest(OWN_CLICKS)?.contains(standIn) === false) : point;
}

/** The drawing or the label that takes the clicks of a field that no pointer can reach. */
export function standInFor(element: Element): Element | undefined {
  const isInReach = (one: Element): boolean => pointOn(one, () => false) !== undefined;
  if (!isField(element) || isInReach(element)) return undefined;
  return standInsOf(element).find(isInReach);
}

export function standInsOf(element: Element): Element[] {
  if (!isField(element)) return [];
  return [...wrapperOf(element), ...(element.labels ?? [])].filter((one) => one.getClientRects().length > 0);
}

export function hoveredPoint(): Point | undefined {
  // In quirks mode a bare `:hover` matches only links.
  if (!document.documentElement?.matches(':defined:hover')) return undefined;
  const hovered = liveRoots()
    .flatMap((root) => [...root.querySelectorAll(':defined:hover')])
    .at(-1);
  // It may have gone out of reach since. A visit anywhere takes the hover from it.
  return (hovered && pointToHit(hovered)) ?? { x: 0, y: 0 };
}

/** The modal dialog or the veil that keeps users from the rest of the page. */
export function pageCover(): Element | undefined {
  const corners = [
    elementAt(document, { x: 2, y: 2 }),
    elementAt(document, { x: innerWidth - 20, y: innerHeight - 20 }),
  ];
  const [first, second] = corners.map(
    (hit) => hit && [...selfAndAncestors(hit)].findLast((one) => getComputedStyle(one).position === 'fixed'),
  );
  return document.querySelector(':modal') ?? (first === second ? first : undefined);
}
