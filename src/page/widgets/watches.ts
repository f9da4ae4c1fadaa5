import { groupBy } from '../../model/collections.ts';
import { isFrame, isTag, shadowOf } from '../tree.ts';
import { givenName, wrapperName } from './names.ts';
import { pictureOf } from './pictures.ts';
import { hiddenInputOf, isField, roleOf } from './roles.ts';
import type { Flow } from './visibility.ts';

const LAYERS = new Set(['absolute', 'fixed', 'sticky']);
const SIZED_BY_CONTENT = new Set(['img', 'svg', 'canvas', 'video', 'object', 'embed']);

/** Something that an element's reading depends on, and that can change while the element and its styles do not. */
export interface Watch {
  element: Element;
  read(): unknown[];
  value: unknown[];
  /** What is inside the element depends on it too. */
  isDeep?: boolean;
  /** The text of other elements flows around it. */
  isFloat?: boolean;
}

export interface WatchedElement {
  element: Element;
  style: CSSStyleDeclaration;
  flow: Flow;
  /** The values of a control's state. */
  stateOf(control: Element): unknown[];
  home: string;
}

let labels: Map<Element | null, HTMLLabelElement[]> | undefined;

export function beginWatches(): void {
  labels = undefined;
}

/** Only the document's own style sheets and changes are followed, so what is in these is always read. */
export function isBeyondTracking(element: Element): boolean {
  return isFrame(element) || shadowOf(element) !== undefined;
}

export function watchesOf({ element, style, flow, stateOf, home }: WatchedElement): Watch[] {
  const watches: Watch[] = [];
  const add = (read: Watch['read'], kind?: Pick<Watch, 'isDeep' | 'isFloat'>): number =>
    watches.push({ element, read, value: read(), ...kind });
  const { containerType, float } = style;
  // No two objects are the same, so this always counts as changed.
  if (isBeyondTracking(element) || containerType.includes('scroll-state')) add(() => [{}], { isDeep: true });
  else if (containerType !== 'normal') add(() => sizeOf(element), { isDeep: true });
  if (element.hasAttribute('popover')) add(() => [element.matches(':popover-open')], { isDeep: true });
  if (float !== 'none' || LAYERS.has(flow.position)) add(() => placeOf(element), { isFloat: float !== 'none' });
  if (flow.overflowX !== 'visible') add(() => scrollingOf(element));
  if (SIZED_BY_CONTENT.has(element.localName)) add(() => sizeOf(element));
  if (isTag(element, 'img') || isTag(element, 'canvas')) add(() => [pictureOf(element, home)]);
  if (roleOf(element) === 'image') add(() => [wrapperName(element)]);
  if (element.hasAttribute('aria-labelledby')) add(() => [givenName(element)]);
  if (isField(element)) add(() => [...stateOf(element), ...labelsOf(element)]);
  if (isTag(element, 'label')) {
    const hiddenState = (input?: Element): unknown[] =>
      input ? [givenName(input), input.outerHTML, ...stateOf(input)] : [];
    add(() => [element.control, ...hiddenState(hiddenInputOf(element))], { isDeep: true });
  }
  return watches;
}

export function sizeWatchOf(element: Element): Watch {
  return { element, read: () => sizeOf(element), value: sizeOf(element) };
}

function sizeOf(element: Element): number[] {
  const { width, height } = element.getBoundingClientRect();
  return [width, height];
}

function placeOf(element: Element): number[] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height, scrollX];
}

function scrollingOf(element: Element): number[] {
  const { scrollWidth, scrollHeight, scrollLeft, scrollTop } = element;
  return [...sizeOf(element), scrollWidth, scrollHeight, scrollLeft, scrollTop];
}

/** A field's own `labels` would search the whole document for each field. */
function labelsOf(field: Element): unknown[] {
  labels ??= groupBy(document.querySelectorAll('label'), ({ control }) => control);
  return labels.get(field)?.map(({ textContent }) => textContent) ?? [];
}
