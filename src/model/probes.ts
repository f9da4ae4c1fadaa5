// What Playwright has no matcher for. These run in a page, and specs hold their source, so each stands alone.

import * as screenProbes from './screen-probes.ts';

/** Takes a hash of what an element draws. */
export function pictureHash(element: Element): string {
  const shape = 'src href xlink:href d points x y x1 y1 x2 y2 cx cy r rx ry width height transform'.split(' ');
  const drawn = [element, ...element.querySelectorAll('*')].flatMap((part) => {
    const { backgroundImage, maskImage, backgroundPosition } = getComputedStyle(part);
    return [
      part instanceof HTMLCanvasElement ? part.toDataURL() : '',
      part instanceof HTMLImageElement ? part.naturalWidth : '',
      shape.map((name) => part.getAttribute(name)),
      backgroundImage + maskImage,
      backgroundPosition,
      ['::before', '::after'].map((pseudo) => getComputedStyle(part, pseudo).content),
    ];
  });
  const portable = drawn
    .join()
    .replaceAll(document.baseURI.replace(/[^/]*([?#].*)?$/, ''), '/')
    .replaceAll(origin, '');
  return [...portable].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1e9, 0).toString(36);
}

/** A background colour or a text decoration: its own, or what shows through slots, shadow roots and frames. */
export function styleShown(element: Element, name: string): string {
  const value = getComputedStyle(element).getPropertyValue(name);
  if (value !== 'none' && value !== 'rgba(0, 0, 0, 0)') return value;
  const { assignedSlot, parentElement, parentNode, ownerDocument } = element;
  const outer = assignedSlot ?? parentElement ?? Reflect.get(parentNode ?? {}, 'host');
  const next = outer ?? ownerDocument.defaultView?.frameElement;
  return next ? styleShown(next, name) : value.replace(/rgba.*/, 'rgb(255, 255, 255)');
}

export function fontFamily(element: Element): string {
  return getComputedStyle(element).fontFamily.replace(/,.*|"|_[0-9a-f]{6,}/g, '');
}

export function pageBox(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + scrollX, y + scrollY, width, height].map(Math.round).join(' ');
}

export function linkTarget(element: Element): string {
  return element instanceof HTMLAnchorElement ? element.href : '';
}

export function matchesSelector(element: Element, selector: string): boolean {
  return element.matches(selector);
}

/** Playwright takes for visible what is see-through, clipped to nothing, or beside the page. */
export function anyDrawn(elements: Element[]): boolean {
  return elements.some((element) => {
    for (let part = element.closest('*'); part; part = part.parentElement) {
      const { overflowX, position } = getComputedStyle(part);
      const { left, right, top, bottom, width, height } = part.getBoundingClientRect();
      if (width * height === 0 && (part === element || (overflowX !== 'visible' && !part.matches('html, body'))))
        return false;
      if (position === 'absolute' && right + scrollX <= 0) return false;
      if (position === 'fixed' && (right <= 0 || bottom < 0 || left >= innerWidth || top >= innerHeight)) return false;
    }
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  });
}

export function takesPointer(element: Element): boolean {
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode();
  const scope = root instanceof ShadowRoot ? root : document;
  const shares = [0.04, 0.5, 0.96];
  return shares.some((across) =>
    shares.some((down) => element.contains(scope.elementFromPoint(x + width * across, y + height * down))),
  );
}

/** Scrolls the element out from under sticky and fixed bars, to where its middle takes the pointer. */
export function scrollIntoReach(element: Element): boolean {
  const root = element.getRootNode();
  const scope = root instanceof ShadowRoot ? root : element.ownerDocument;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const around = [element];
  for (const pane of around) {
    const outer = pane.assignedSlot ?? pane.parentElement ?? Reflect.get(pane.parentNode ?? {}, 'host');
    if (outer) around.push(outer);
    const { scrollLeft: left, scrollTop: top, clientWidth, clientHeight } = pane;
    const { overflowX, overflowY } = getComputedStyle(pane);
    if (pane !== element.ownerDocument.scrollingElement && !/auto|scroll/.test(overflowX + overflowY)) continue;
    for (const share of [0.1, 0.2, 0.3, 0.4, 0.46].flatMap((one) => [-one, one]))
      for (const shift of [{ top: top + share * clientHeight }, { left: left + share * clientWidth }]) {
        pane.scrollTo({ left, top, ...shift, behavior: 'instant' });
        const { x, y, width, height } = element.getBoundingClientRect();
        if (element.contains(scope.elementFromPoint(x + width / 2, y + height / 2))) return true;
      }
    pane.scrollTo({ left, top, behavior: 'instant' });
  }
  return false;
}

export const PROBES = {
  ...{ pictureHash, styleShown, fontFamily, pageBox, linkTarget, matchesSelector, takesPointer },
  ...screenProbes,
};
