// Probes for layout, focus, scroll and the clipboard. Specs hold their source, so each stands alone.

/** How much of the element's text, or else of its box, a user can bring into sight. */
export function shareInSight(element: Element): number {
  const panes = [...element.ownerDocument.querySelectorAll('*')].filter((pane) => pane.contains(element));
  const offsets = panes.map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  // No user scrolls what hides its overflow, the page sideways, or the pane around an open menu.
  for (const { pane, left, top } of offsets) {
    const { overflowX, overflowY } = getComputedStyle(pane);
    const holdsMenu = element.closest('[role=menu], [role=listbox]')?.contains(pane) === false;
    if (pane.matches('html')) pane.scrollLeft = left;
    else if (holdsMenu || !/auto|scroll/.test(overflowX + overflowY)) pane.scrollTo({ left, top, behavior: 'instant' });
  }
  const text = new Range();
  text.selectNodeContents(element);
  const isText = !element.matches('a, button, [role]') || element.scrollWidth > element.clientWidth;
  const boxes = isText && element.textContent?.trim() ? text.getClientRects() : element.getClientRects();
  const root = element.getRootNode();
  const scope = root instanceof ShadowRoot ? root : document;
  const hits = [...boxes].flatMap(({ x, y, width, height }) =>
    [0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95].flatMap((across) =>
      [0.2, 0.5, 0.8].map((down) => element.contains(scope.elementFromPoint(x + width * across, y + height * down))),
    ),
  );
  return hits.filter(Boolean).length / hits.length;
}

export function scrollsSideways(element: Element): boolean {
  return element.scrollWidth > innerWidth + 8;
}

export function isScrollLocked(element: Element): boolean {
  const own = getComputedStyle(element).overflowY;
  const hides = /hidden|clip/.test(own === 'visible' ? getComputedStyle(document.body).overflowY : own);
  return hides && element.scrollHeight > innerHeight + 8;
}

/** A phone lays a page out as wide as a desktop's, unless the page asks for the device's own width. */
export function isZoomedOut(element: Element): boolean {
  const tags = element.querySelectorAll('meta[name=viewport i]');
  const fits = [...tags].some((tag) => /device-width|initial-scale/i.test(tag.getAttribute('content') ?? ''));
  return navigator.maxTouchPoints > 0 && !fits;
}

/** Whether any text or control of a pane is within its box. */
export function showsContent(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return [...element.querySelectorAll(':not(:has(*))')].some((leaf) => {
    const box = leaf.getBoundingClientRect();
    return (leaf.textContent?.trim() || leaf.matches('input, img, svg')) && box.bottom > top && box.top < bottom;
  });
}

/** From 0 at the start to 1 at the end. */
export function shareScrolled(element: Element): number {
  const pane = (element.matches('html') && document.scrollingElement) || element;
  const [down, across] = [pane.scrollHeight - pane.clientHeight, pane.scrollWidth - pane.clientWidth];
  return down > 1 ? pane.scrollTop / down : Math.abs(pane.scrollLeft) / Math.max(1, across);
}

/** In the units that a canvas or an SVG is drawn in. Not a number where the SVG states none. */
export function drawingSide(element: Element, side?: string): number {
  const key = side === 'width' ? 'width' : 'height';
  if (element.matches('canvas')) return (element as HTMLCanvasElement)[key];
  const stated = (element as SVGSVGElement).viewBox.baseVal[key] || element.getAttribute(key)?.replace(/px$/, '');
  return Math.round(Number(stated));
}

/** Whether the element is the one that has the focus, is its label, stands for it, or is the option that it names. */
export function holdsFocus(element: Element): boolean {
  const root = element.getRootNode();
  const focused = (root instanceof ShadowRoot ? root : document).activeElement;
  if (!focused || (focused === document.body && element !== focused) || focused.matches(':disabled')) return false;
  const isNamed = element.id !== '' && focused.getAttribute('aria-activedescendant') === element.id;
  const isLabel = element instanceof HTMLLabelElement && element.control === focused;
  return (
    isNamed ||
    isLabel ||
    focused.contains(element) ||
    (element.contains(focused) && !focused.matches('a, button, input'))
  );
}

/** As in "2-5 of 9". */
export function selectedRange(element: Element): string {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return `${element.selectionStart}-${element.selectionEnd} of ${element.value.length}`;
  const selection = element.ownerDocument.getSelection();
  const selected = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const upTo = element.ownerDocument.createRange();
  upTo.selectNodeContents(element);
  const count = (): number => upTo.toString().replace(/[\ufeff\u200b]/g, '').length;
  const length = count();
  upTo.setEnd(selected?.endContainer ?? element, selected?.endOffset ?? 0);
  const end = count();
  upTo.setEnd(selected?.startContainer ?? element, selected?.startOffset ?? 0);
  return `${count()}-${end} of ${length}`;
}

export function clipboardText(): Promise<string> {
  return navigator.clipboard.readText();
}
