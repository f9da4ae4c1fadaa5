import type { Box } from '../model/evidence.ts';
import type { Point } from '../model/gestures/input.ts';
import type { Facts } from '../model/spec-plan.ts';
import { fieldKind } from './fields.ts';
import { scrollAsUser } from './reach.ts';
import { focusedElement, rootOf, selfAndAncestors } from './tree.ts';
import { chosenId, tidy } from './widgets/names.ts';
import { takesText } from './widgets/roles.ts';

const LONGEST_TEXT = 2000;
const TELLING_ATTRIBUTE = /^(aria-.*|data-(test-?id|test|cy|qa)|alt|class|multiple|name|placeholder|role|title|type)$/;

/** Roots that the app asked to be closed. */
export const shutRoots = new WeakSet<Document | ShadowRoot>();

/** `point` is where guirip would put the pointer. */
export function factsOf(element: Element, point: Point | undefined): Facts {
  const style = getComputedStyle(element);
  const { x, y, width, height } = boxOnScreen(element);
  const isOffCentre = point && Math.hypot(point.x - x - width / 2, point.y - y - height / 2) > 2;
  const attributes = [...element.attributes].filter(({ name }) => TELLING_ATTRIBUTE.test(name));
  const id = chosenId(element);
  return {
    tag: element.localName,
    text: tidy(element.textContent ?? '').slice(0, LONGEST_TEXT),
    attributes: { ...Object.fromEntries(attributes.map(({ name, value }) => [name, value])), ...(id && { id }) },
    path: pathTo(element),
    isShut: [...selfAndAncestors(element)].some((part) => shutRoots.has(rootOf(part))),
    isFocused: focusedElement() === element,
    takesText: takesText(element),
    field: fieldKind(element),
    ownStyle: { background: style.backgroundColor, decoration: style.textDecorationLine },
    position: isOffCentre ? { x: Math.round(point.x - x), y: Math.round(point.y - y) } : undefined,
    size: { width, height },
  };
}

/** Its own id would follow it to another place. Playwright's `>` passes into a shadow root too. */
function pathTo(element: Element): string {
  const tag = CSS.escape(element.localName);
  const parent = element.parentElement ?? (rootOf(element) as Partial<ShadowRoot>).host;
  if (!parent || tag === 'body') return tag;
  const like = [...(element.parentNode?.children ?? [])].filter(({ localName }) => localName === element.localName);
  const id = chosenId(parent);
  return `${id ? `#${id}` : pathTo(parent)} > ${tag}:nth-of-type(${like.indexOf(element) + 1})`;
}

/** In the top window's viewport. */
function boxOnScreen(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (!frame) return { x, y, width, height };
  const outer = boxOnScreen(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + outer.x + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: y + outer.y + frame.clientTop + Number.parseFloat(paddingTop),
    width,
    height,
  };
}

/** Readies the page for a screenshot, and gives where the `shown` elements stand in it. */
export function pose(shown: Element[], redacted: Element[]): Box[] {
  for (const element of redacted)
    (element as HTMLElement).style.cssText += '; background: grey !important; filter: contrast(0) !important';
  if (shown[0]) scrollAsUser(shown[0]);
  return shown.map(drawnBoxOf);
}

/** A paragraph is as wide as the page, and a close-up of that would leave its few words too small to read. */
function drawnBoxOf(element: Element): Box {
  const box = boxOnScreen(element);
  const { backgroundColor, borderWidth } = getComputedStyle(element);
  const isBareText = element.childElementCount === 0 && backgroundColor === 'rgba(0, 0, 0, 0)' && borderWidth === '0px';
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  const { x, width } = range.getBoundingClientRect();
  if (!isBareText || width === 0 || width > box.width) return box;
  return { ...box, x: box.x + x - element.getBoundingClientRect().x, width };
}
