/** In the viewport of one document. */
export interface Rect {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const X = { start: 'left', end: 'right', overflow: 'overflowX', offset: 'scrollLeft' } as const;
export const Y = { start: 'top', end: 'bottom', overflow: 'overflowY', offset: 'scrollTop' } as const;
export const AXES = [X, Y];

export type Axis = (typeof AXES)[number];

export function lengthOf(rect: Rect, { start, end }: Axis): number {
  return Math.max(0, rect[end] - rect[start]);
}

export function areaOf(rect: Rect): number {
  return lengthOf(rect, X) * lengthOf(rect, Y);
}

export function intersection(one: Rect, other: Rect): Rect {
  return {
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  };
}

export function hull(one: Rect, other: Rect): Rect {
  return {
    left: Math.min(one.left, other.left),
    right: Math.max(one.right, other.right),
    top: Math.min(one.top, other.top),
    bottom: Math.max(one.bottom, other.bottom),
  };
}

/** A `DOMRect` asks the browser for each of its sides. */
export function rectOf({ left, right, top, bottom }: Rect): Rect {
  return { left, right, top, bottom };
}

/** How far an element's content goes beyond its box. */
export function excessOf(element: Element, axis: Axis): number {
  return axis === X ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
}
