import { HIDDEN_VALUE, type Property } from '../../model/state.ts';
import { relativeUrl, withoutBuildStamp } from '../../model/template.ts';
import { isTag } from '../tree.ts';
import { tidy } from './names.ts';
import { isEditingHost, isField } from './roles.ts';

export type Properties = Partial<Record<Property, string>>;

const TRANSPARENT = 'rgba(0, 0, 0, 0)';

function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || element.closest('[aria-disabled="true"]') !== null;
}

export function controlProperties(element: Element, home: string): Properties {
  const aria = (name: string): string | undefined => element.getAttribute(`aria-${name}`) ?? undefined;
  const ticks = isTag(element, 'input') && (element.type === 'checkbox' || element.type === 'radio');
  const details = isTag(element, 'summary') ? (element.parentElement as HTMLDetailsElement | null) : null;
  return {
    value: ticks ? undefined : (fieldValue(element) ?? aria('valuetext') ?? aria('valuenow')),
    enabled: isDisabled(element) ? 'false' : undefined,
    checked: unlessFalse(
      ticks ? (element.indeterminate ? 'mixed' : String(element.checked)) : (aria('checked') ?? aria('pressed')),
    ),
    selected: unlessFalse(aria('selected') ?? aria('current')),
    expanded: unlessFalse(details ? String(details.open) : aria('expanded')),
    invalid: unlessFalse(isField(element) && !element.validity.valid ? 'true' : aria('invalid')),
    url:
      isTag(element, 'a') && typeof element.href === 'string' && element.href
        ? withoutBuildStamp(relativeUrl(element.href, home))
        : undefined,
  };
}

/** To a user, a state that is false and one that is not declared are the same. */
function unlessFalse(value: string | undefined): string | undefined {
  return value === 'false' || value === '' ? undefined : value;
}

function fieldValue(element: Element): string | undefined {
  if (isTag(element, 'select')) return [...element.selectedOptions].map((option) => option.label).join(', ');
  if (isTag(element, 'progress') || isTag(element, 'meter')) return String(element.value);
  if (isEditingHost(element)) return tidy((element as HTMLElement).innerText);
  if (!isField(element) || ['button', 'submit', 'reset', 'image'].includes(element.type)) return undefined;
  if (element.type === 'password') return element.value && HIDDEN_VALUE;
  return element.value.replace('C:\\fakepath\\', '');
}

/** The colour behind an element: its own, or what shows through. */
export function backgroundOf({ backgroundColor }: CSSStyleDeclaration, behind: string): string {
  return backgroundColor === TRANSPARENT ? behind : backgroundColor;
}

/** Lines through and under text are drawn by the ancestor that declares them. */
export function decorationOf({ textDecorationLine }: CSSStyleDeclaration, inherited: string): string {
  return textDecorationLine === 'none' ? inherited : textDecorationLine;
}

export function fontOf(style: CSSStyleDeclaration, decoration: string): string {
  const { verticalAlign, textAlign } = style;
  const shift = verticalAlign === 'super' || verticalAlign === 'sub' ? verticalAlign : '';
  const alignment = textAlign === 'start' || textAlign === 'left' ? '' : textAlign;
  const manner = [style.fontStyle, style.textTransform].filter((value) => value !== 'normal' && value !== 'none');
  // Font loaders put a build's hash in the family's name.
  const family = style.fontFamily.split(',')[0]?.replace(/"|_[0-9a-f]{6,}/g, '');
  return [style.fontWeight, style.fontSize, family, ...manner, decoration, shift, alignment].filter(Boolean).join(' ');
}

export function borderOf(style: CSSStyleDeclaration): string | undefined {
  return style.borderBottomWidth === '0px' ? undefined : `${style.borderBottomStyle} ${style.borderBottomColor}`;
}

export function boxOf(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { scrollX = 0, scrollY = 0 } = element.ownerDocument.defaultView ?? {};
  return [x + scrollX, y + scrollY, width, height].map(Math.round).join(' ');
}
