import type { LayoutFault } from '../../model/properties/shared/screen.ts';
import { isZoomedOut } from '../../model/screen-probes.ts';
import { isWithin } from '../tree.ts';
import { nearestContainer } from '../widgets/ancestry.ts';
import { AXES, type Axis, areaOf, lengthOf, type Rect, X, Y } from './boxes.ts';
import { AMPLE_EXCESS, type Clip } from './containment.ts';
import { nameOfPart } from './part-names.ts';
import type { Part, Subject } from './subjects.ts';

/** A widget is cut if it loses this share and so many pixels, or else very many. Below `fine`, it is whole. */
const LOSS = { share: 0.25, pixels: 10, manyPixels: 80, fine: 0.12 };

/** Where a container hides some content anyway, what stands within this of its edge may go next. */
const NEAR_EDGE = { pixels: 48, share: 0.15 };

/** A page that is so much wider or taller than its window is at fault, and one with a few pixels is doubtful. */
const PAGE_EXCESS = { broken: 40, doubtful: 2 };

interface Loss {
  area: number;
  pixels: number;
  by?: Clip;
  isNearEdge: boolean;
}

/** Whether a container or the window keeps a user from seeing the widget. */
export function clippingOf(subject: Subject): LayoutFault | undefined {
  return faultOf(subject.parts, subject) ?? faultOf(subject.label, subject);
}

/** An open dialog locks its page by design. */
export function pageFaultOf(
  { element, overflowX, overflowY }: Clip,
  isCovered: () => boolean,
): LayoutFault | undefined {
  const sideways = overflowX.kind === 'scrolled' ? overflowX.excess : 0;
  const locked = overflowY.kind === 'hidden' ? overflowY.excess : 0;
  if (sideways >= PAGE_EXCESS.broken) return { kind: 'scrolling sideways' };
  if (locked >= PAGE_EXCESS.broken && !isCovered()) return { kind: 'unable to scroll' };
  if (Math.max(sideways, locked) > PAGE_EXCESS.doubtful) return { kind: 'doubtful' };
  return isZoomedOut(element) ? { kind: 'zoomed out' } : undefined;
}

function faultOf(parts: readonly Part[], subject: Subject): LayoutFault | undefined {
  const loss: Loss = { area: 0, pixels: 0, isNearEdge: false };
  let whole = 0;
  for (const part of parts) {
    whole += areaOf(part.rect);
    addLoss(part, subject, loss);
  }
  const { area, pixels, by, isNearEdge } = loss;
  const isCut =
    (area >= LOSS.share * whole && pixels >= LOSS.pixels) || (area > LOSS.fine * whole && pixels >= LOSS.manyPixels);
  if (!by || !isCut) return isNearEdge || area > LOSS.fine * whole ? { kind: 'doubtful' } : undefined;
  if (by.kind !== 'element') return { kind: 'off the screen' };
  const { element } = subject.widget;
  return isWithin(by.element, element) ? { kind: 'cut short' } : { kind: 'cut off by', other: nameOfPart(by.element) };
}

function addLoss({ rect, containment }: Part, subject: Subject, loss: Loss): void {
  let left = 1;
  for (const axis of AXES) {
    let [start, end] = [rect[axis.start], rect[axis.end]];
    for (let clip: Clip | undefined = containment.clip; clip && end > start; clip = clip.outer) {
      const { kind, excess } = clip[axis.overflow];
      if (kind === 'shown') continue;
      const [from, to] = portOf(clip, axis);
      if (kind === 'scrolled' && clip.kind === 'element' && !cutsMenu(clip, axis, subject)) {
        // It can be scrolled to any place in the pane, so the pane's own loss is what counts.
        if (excess > 1) [start, end] = [from, to];
        continue;
      }
      const margin = Math.max(NEAR_EDGE.pixels, NEAR_EDGE.share * lengthOf(clip.port, axis));
      loss.isNearEdge ||= excess >= AMPLE_EXCESS && end > to - margin;
      const kept = Math.max(0, Math.min(end, to) - Math.max(start, from));
      if (end - start - kept > loss.pixels) Object.assign(loss, { pixels: end - start - kept, by: clip });
      left *= kept / (end - start);
      [start, end] = [Math.max(start, from), Math.min(end, to)];
    }
  }
  loss.area += (1 - left) * areaOf(rect);
}

/** The page's content may go on downward, and is judged sideways as the page is before it is scrolled. */
function portOf(clip: Clip, axis: Axis): [number, number] {
  const { port, kind } = clip;
  if (kind !== 'page') return [port[axis.start], port[axis.end]];
  const { offset } = clip[axis.overflow];
  return axis === X ? [-offset, port.right - offset] : [-offset, Number.MAX_SAFE_INTEGER];
}

/** A small pane that must be scrolled to see the menu that was opened in it. */
function cutsMenu({ element, port }: Clip, axis: Axis, { widget, containment: { layer } }: Subject): boolean {
  if (layer?.position !== 'absolute' || isWithin(element, layer.element)) return false;
  const menu = nearestContainer(widget.ancestry, ['menu', 'listbox']);
  return menu !== undefined && isWithin(menu.element, layer.element) && isSmall(port, axis);
}

function isSmall(port: Rect, axis: Axis): boolean {
  return lengthOf(port, axis) < (axis === Y ? innerHeight : innerWidth) / 2;
}
