import { isField } from './roles.ts';

/** The styles that several questions turn on. Each reading of a computed style is a call into the browser. */
export type Flow = Pick<CSSStyleDeclaration, 'display' | 'position' | 'overflowX'>;

export function flowOf({ display, position, overflowX }: CSSStyleDeclaration): Flow {
  return { display, position, overflowX };
}

/** Whether nothing in the element can be seen, although it may take part in the layout. */
export function hidesItsContent(element: Element, style: CSSStyleDeclaration, flow: Flow): boolean {
  const { display, position, overflowX } = flow;
  if (display === 'none' || display === 'contents') return display === 'none';
  // A see-through input over a drawn stand-in is how custom checkboxes and selects take their input.
  if (style.opacity === '0' && !isField(element) && !element.querySelector(':scope > input[role=combobox]:only-child'))
    return true;
  const floats = position === 'fixed' || position === 'absolute';
  const clips = overflowX !== 'visible' && element.localName !== 'body' && element.localName !== 'html';
  if ((!floats && !clips) || isField(element)) return false;
  const box = element.getBoundingClientRect();
  if (clips && (box.width === 0 || box.height === 0)) return true;
  return floats && box.width > 0 && isOffCanvas(element, box, position === 'fixed');
}

/** Closed drawers wait beside the page, where no scrolling leads. */
function isOffCanvas(element: Element, box: DOMRect, fixed: boolean): boolean {
  const view = element.ownerDocument.defaultView ?? window;
  if (!fixed) return box.right + view.scrollX <= 0;
  return (
    box.right <= 0 || (box.bottom <= 0 && box.height > 0) || box.left >= view.innerWidth || box.top >= view.innerHeight
  );
}

export function scrolls(element: Element, style: CSSStyleDeclaration, { overflowX }: Flow): boolean {
  // Where one axis may scroll, the other never computes to `visible`.
  if (overflowX === 'visible' || element.localName === 'html') return false;
  const may = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';
  return (
    (may(style.overflowY) && element.scrollHeight > element.clientHeight + 1) ||
    (may(overflowX) && element.scrollWidth > element.clientWidth + 1)
  );
}

/** A line's start, a table's columns and a subgrid's tracks are set outside the element. */
export function isSelfContained(style: CSSStyleDeclaration, { display }: Flow): boolean {
  if (display.endsWith('grid')) return !/subgrid/.test(style.gridTemplateColumns + style.gridTemplateRows);
  return !/^(inline|contents|ruby.*|table-(row|.*-group))$/.test(display);
}
