import type { LayoutFault } from '../../model/properties/shared/screen.ts';
import { elementAt } from '../aim.ts';

import { isWithin, selfAndAncestors } from '../tree.ts';
import { areaOf, excessOf, intersection, lengthOf, type Rect, rectOf, X, Y } from './boxes.ts';
import { type Containments, clipsAround, type Layer, scrollerOf } from './containment.ts';
import { nameOfPart } from './part-names.ts';
import type { Subject } from './subjects.ts';

/** Shares of a widget's area: from `broken` on it is at fault, and up to `fine` it is not. */
const OVERLAP = { broken: 0.35, fine: 0.12, leastPixels: 6 };

/** Where a widget is looked at, as shares of its width and height. */
const SPOTS = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((across) => [0.25, 0.75].map((down) => ({ across, down })));

const SEE_THROUGH = /^rgba\(.*, 0(\.[0-4]\d*)?\)$/;
const DOUBTFUL: LayoutFault = { kind: 'doubtful' };

interface CoveringLayer extends Layer {
  rect: Rect;
  step: number;
  carrier: Element;
}

/** Finds the widgets that lie under a layer, or across each other. Boxes tell where to look, and the browser what is on top. */
export class Covering {
  private readonly covers: CoveringLayer[];

  /** `steps` says which step brought up each layer. */
  constructor(
    containments: Containments,
    private readonly steps: ReadonlyMap<Element, number>,
  ) {
    this.covers = containments.layers.map((layer) => ({
      ...layer,
      rect: rectOf(layer.element.getBoundingClientRect()),
      step: steps.get(layer.element) ?? 0,
      carrier: containments.of(layer.element).carrier,
    }));
  }

  faultsOf(subjects: readonly Subject[]): Map<Subject, LayoutFault> {
    const faults = new Map<Subject, LayoutFault>();
    const note = (subject: Subject, fault: LayoutFault | undefined): void => {
      if (fault && (faults.get(subject) ?? DOUBTFUL) === DOUBTFUL) faults.set(subject, fault);
    };
    const pairs = crossingPairs<Subject | CoveringLayer>([...subjects, ...this.covers], (one) =>
      'rect' in one ? one.rect : one.bounds,
    );
    for (const [one, other] of pairs)
      if ('widget' in one && 'rect' in other && (faults.get(one) ?? DOUBTFUL) === DOUBTFUL)
        note(one, this.coverOf(one, other));
    for (const [one, other] of pairs)
      if ('widget' in one && 'widget' in other && faults.get(other)?.kind !== 'covered by')
        note(one, this.overlapOf(one, other));
    return faults;
  }

  private stepOf({ containment: { layer } }: Subject): number {
    return (layer && this.steps.get(layer.element)) ?? 0;
  }

  private coverOf(subject: Subject, cover: CoveringLayer): LayoutFault | undefined {
    const { widget, bounds, containment } = subject;
    const step = this.stepOf(subject);
    if (cover.step > step || areaOf(intersection(bounds, cover.rect)) <= OVERLAP.fine * areaOf(bounds))
      return undefined;
    if (!areApart(widget.element, cover.element)) return undefined;
    const slides = cover.carrier !== containment.carrier && step === 0;
    if (slides && (!isBar(cover) || !isInPort(subject) || canScrollClear(subject, cover))) return undefined;
    const shown = shownPartOf(subject);
    const hits = SPOTS.map(({ across, down }) => {
      const point = { x: bounds.left + lengthOf(bounds, X) * across, y: bounds.top + lengthOf(bounds, Y) * down };
      // Where it is scrolled out of its pane, the browser names what lies behind the pane.
      const isShown =
        point.x >= shown.left && point.x <= shown.right && point.y >= shown.top && point.y <= shown.bottom;
      return isShown ? elementAt(widget.element.ownerDocument, point) : undefined;
    });
    const share = hits.filter((hit) => hit && isPaintedIn(hit, cover.element)).length / SPOTS.length;
    if (share < OVERLAP.broken) return share > OVERLAP.fine || hits.includes(undefined) ? DOUBTFUL : undefined;

    return { kind: 'covered by', other: nameOfPart(cover.element) };
  }

  private overlapOf(subject: Subject, other: Subject): LayoutFault | undefined {
    if (subject.containment.carrier !== other.containment.carrier || this.stepOf(subject) !== this.stepOf(other))
      return undefined;
    let [shared, whole] = [0, 0];
    for (const { rect } of subject.parts) {
      whole += areaOf(rect);
      for (const part of other.parts) {
        const both = intersection(intersection(rect, part.rect), intersection(portOf(subject), portOf(other)));
        if (Math.min(lengthOf(both, X), lengthOf(both, Y)) >= OVERLAP.leastPixels) shared += areaOf(both);
      }
    }
    if (shared <= OVERLAP.fine * whole || !areApart(subject.widget.element, other.widget.element)) return undefined;
    const { name, text = name } = other.widget.properties;
    return shared < OVERLAP.broken * whole ? DOUBTFUL : { kind: 'overlapping', other: text ?? other.widget.role };
  }
}

const EVERYWHERE: Rect = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** Where the widget can be drawn at all. A text that ends in an ellipsis goes on unseen over its neighbours. */
function portOf({ parts: [first], containment }: Subject): Rect {
  const { clip } = first?.containment ?? containment;
  return clip.kind === 'element' && clip.element !== containment.carrier ? clip.port : EVERYWHERE;
}

function shownPartOf({ bounds, containment }: Subject): Rect {
  return clipsAround(containment).reduce((rest, { port }) => intersection(rest, port), bounds);
}

/** Whether its middle is within the pane that scrolls it. */
function isInPort(subject: Subject): boolean {
  return areaOf(shownPartOf(subject)) > areaOf(subject.bounds) / 2;
}

function canScrollClear({ bounds, containment }: Subject, bar: CoveringLayer): boolean {
  const axis = lengthOf(bar.rect, X) > lengthOf(bar.rect, Y) ? Y : X;
  const { start, end } = axis;
  const slack = OVERLAP.broken * lengthOf(bounds, axis);
  return clipsAround(containment).some((clip) => {
    const { kind, offset } = clip[axis.overflow];
    const [back, excess] = [Math.abs(offset), excessOf(scrollerOf(clip.element), axis)];
    const isClearAfter = bar.rect[end] < clip.port[end] - 1 && back >= bar.rect[end] - bounds[start] - slack;
    const isClearBefore =
      bar.rect[start] > clip.port[start] + 1 && excess - back >= bounds[end] - bar.rect[start] - slack;
    return kind === 'scrolled' && excess > 1 && (isClearAfter || isClearBefore);
  });
}

function areApart(one: Element, other: Element): boolean {
  return one.ownerDocument === other.ownerDocument && !isWithin(one, other) && !isWithin(other, one);
}

/** What stays on the screen and spans it in one direction. Anything else there is a veil, or a thing that users close. */
function isBar({ rect, element }: CoveringLayer): boolean {
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView ?? window;
  return lengthOf(rect, X) > innerWidth / 2 !== lengthOf(rect, Y) > innerHeight / 2;
}

function isPaintedIn(hit: Element, layer: Element): boolean {
  let isPainted = false;
  for (const one of selfAndAncestors(hit)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(one);
    isPainted ||= !SEE_THROUGH.test(backgroundColor) || backgroundImage !== 'none' || one.localName === 'img';
    if (one === layer) return isPainted;
  }
  return false;
}

/** Each two whose boxes cross, in both orders. A sweep from the top holds each only against those on its own lines. */
function crossingPairs<T>(items: readonly T[], boxOf: (item: T) => Rect): [T, T][] {
  const pairs: [T, T][] = [];
  const boxed = items.map((item) => ({ item, box: boxOf(item) })).sort((a, b) => a.box.top - b.box.top);
  for (const [index, { item, box }] of boxed.entries())
    for (let next = index + 1, other = boxed[next]; other && other.box.top < box.bottom; other = boxed[++next])
      if (other.box.left < box.right && box.left < other.box.right) pairs.push([item, other.item], [other.item, item]);
  return pairs;
}
