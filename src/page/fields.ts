import type { Target } from './protocol.ts';
import { focusedElement, isTag } from './tree.ts';
import { takesText } from './widgets/roles.ts';

const PICKED_TYPES = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];

export function fieldKind(field: Element | undefined): Target['field'] {
  if (field && isTag(field, 'input') && PICKED_TYPES.includes(field.type)) return 'picked';
  return field && (isTag(field, 'input') || isTag(field, 'textarea')) && field.value === '' ? 'empty' : 'filled';
}

export function focus(element: Element | undefined, forced: boolean): boolean {
  if (!element || focusedElement() === element) return true;
  if (!forced && takesText(element) && fieldKind(element) !== 'picked') return false;
  // A click may have moved the focus on, to an editor's hidden input or a picker's search field.
  const holder = focusedElement();
  if (!forced || !holder || !takesText(holder)) (element as HTMLElement).focus({ preventScroll: true });
  return true;
}

export function pick(field: Element | undefined, value: string): boolean {
  if (!field) return false;
  (field as HTMLElement).focus({ preventScroll: true });
  if (isTag(field, 'select')) {
    const option = [...field.options].find(({ label, disabled }) => label === value && !disabled);
    if (!option) return false;
    if (option.selected && !field.multiple) return true;
    option.selected = !option.selected;
  } else {
    // Frameworks shadow `value` on the element, and ignore a change that went through their own setter.
    Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
  }
  for (const type of ['input', 'change'])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
  return true;
}
