import { getOrCreate } from '../../model/collections.ts';
import { drawnParent } from '../tree.ts';
import { type Axis, excessOf, type Rect, rectOf, X, Y } from './boxes.ts';

const IN_TOP_LAYER = ':modal, :popover-open';

/** From so many pixels on, a container hides some of its content. */
export const AMPLE_EXCESS = 5;

/** An element that keeps its content within its box, or the window of a document. */
export interface Clip {
  /** The root stands for the window. */
  element: Element;
  /** The window is the `page` to what scrolls with it, and the `screen` to what is fixed. */
  kind: 'element' | 'page' | 'screen';
  port: Rect;
  /** For each axis: what becomes of content beyond the port, and how much there is. */
  overflowX: Overflow;
  overflowY: Overflow;
  outer?: Clip;
}

export interface Overflow {
  kind: 'shown' | 'hidden' | 'scrolled';
  excess: number;
  /** How far it is scrolled. */
  offset: number;
}

/** An element that is placed apart from the flow of the page. */
export interface Layer {
  element: Element;
  position: string;
}

/** What holds for the content of an element. */
export interface Containment {
  clip: Clip;
  layer?: Layer;
  /** What it moves with as the user scrolls: a pane, the root for the page, or a fixed or sticky layer. */
  carrier: Element;
}

/** Tells how elements are clipped and layered, at one moment. */
export class Containments {
  readonly layers: Layer[] = [];
  private readonly known = new Map<Element, Containment>();

  of(element: Element): Containment {
    return getOrCreate(this.known, element, () => this.place(element));
  }

  private place(element: Element): Containment {
    const parent = drawnParent(element);
    if (!parent) return { clip: windowOf(element), carrier: element };
    const style = getComputedStyle(element);
    const { position, overflow } = style;
    const around = this.around(element, position, this.of(parent));
    if (overflow === 'visible' || !clipsContent(element, style)) return around;
    const [overflowX, overflowY] = [overflowOf(element, style, X), overflowOf(element, style, Y)];
    const port = rectOf(element.getBoundingClientRect());
    const clip: Clip = { element, kind: 'element', port, overflowX, overflowY, outer: around.clip };
    return { ...around, clip, carrier: canScroll(clip) ? element : around.carrier };
  }

  /** A layer escapes the clips between it and its containing block. */
  private around(element: Element, position: string, outer: Containment): Containment {
    if (position === 'static' || position === 'relative') return outer;
    const layer = { element, position };
    this.layers.push(layer);
    if (position === 'sticky') return { ...outer, layer, carrier: element };
    const block = containingBlockOf(element, position);
    if (block) return { ...this.of(block), layer };
    const { clip, carrier } = this.of(element.ownerDocument.documentElement);
    if (position === 'absolute') return { clip, layer, carrier };
    const hidden: Overflow = { kind: 'hidden', excess: 0, offset: 0 };
    return { clip: { ...clip, kind: 'screen', overflowX: hidden, overflowY: hidden }, layer, carrier: element };
  }
}

/** A list that is the same while content there is judged the same. It does not count how long a long page is. */
export function stateOf(containment: Containment): unknown[] {
  const ofOverflow = ({ kind, excess, offset }: Overflow): unknown[] => [kind, Math.min(excess, AMPLE_EXCESS), offset];
  const ofClips = clipsAround(containment).flatMap(({ element, kind, port, overflowX, overflowY }) => [
    ...[element, kind, ...Object.values(port)],
    ...[overflowX, overflowY].flatMap(ofOverflow),
  ]);
  return [containment.carrier, containment.layer?.element, ...ofClips];
}

/** The innermost first. */
export function clipsAround({ clip }: Pick<Containment, 'clip'>): Clip[] {
  return clip.outer ? [clip, ...clipsAround({ clip: clip.outer })] : [clip];
}

export function canScroll({ overflowX, overflowY }: Clip): boolean {
  return [overflowX, overflowY].some(({ kind, excess }) => kind === 'scrolled' && excess > 1);
}

export function scrollerOf(element: Element): Element {
  const { documentElement, scrollingElement } = element.ownerDocument;
  return (element === documentElement && scrollingElement) || element;
}

function windowOf(root: Element): Clip {
  const { body, defaultView } = root.ownerDocument;
  const own = getComputedStyle(root);
  const style = own.overflow === 'visible' && body ? getComputedStyle(body) : own;
  const overflow = (axis: Axis): Overflow => ({
    kind: /hidden|clip/.test(style[axis.overflow]) ? 'hidden' : 'scrolled',
    excess: excessOf(scrollerOf(root), axis),
    offset: scrollerOf(root)[axis.offset],
  });
  const { innerWidth: right, innerHeight: bottom } = defaultView ?? window;
  const port = { left: 0, top: 0, right, bottom };
  return { element: root, kind: 'page', port, overflowX: overflow(X), overflowY: overflow(Y) };
}

/** The body's overflow goes to the window, unless the root has one of its own. */
function clipsContent(element: Element, { display }: CSSStyleDeclaration): boolean {
  const { body, documentElement } = element.ownerDocument;
  if (element === body) return getComputedStyle(documentElement).overflow !== 'visible';
  return display !== 'inline' && display !== 'contents' && !display.startsWith('table-row');
}

function overflowOf(element: Element, style: CSSStyleDeclaration, axis: Axis): Overflow {
  const value = style[axis.overflow];
  // Apps that draw their own scroll bars hide the overflow, and scroll it themselves.
  const offset = element[axis.offset];
  const isScrolled = value === 'auto' || value === 'scroll' || offset !== 0;
  const kind = value === 'visible' ? 'shown' : isScrolled ? 'scrolled' : 'hidden';
  return { kind, excess: excessOf(element, axis), offset };
}

function containingBlockOf(element: Element, position: string): Element | undefined {
  for (let inner = element, outer = drawnParent(inner); outer; inner = outer, outer = drawnParent(inner)) {
    if (inner.matches(IN_TOP_LAYER)) return undefined;
    const style = getComputedStyle(outer);
    if (position === 'absolute' && style.position !== 'static') return outer;
    if (style.transform !== 'none' || /layout|paint|strict|content/.test(style.contain)) return outer;
  }
  return undefined;
}
