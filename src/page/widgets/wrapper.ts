import { selfAndAncestors } from '../tree.ts';
import { tidy } from './names.ts';
import { isField } from './roles.ts';

const WRAPPER_LEVELS = 3;
const OTHER_CONTROLS = 'input:not([type=hidden]), select, textarea, button, a[href]';
const PLACEHOLDER = '[class*=placeholder i], [data-placeholder]';
const PROMPT = /^(please |-+ ?)?(select|choose|pick)\b/i;

/**
 * Component libraries draw a switch or a select themselves, around a field that is see-through or lies under its
 * placeholder. This gives the wrappers that make up such a drawing, the innermost first.
 */
export function wrapperOf(element: Element): Element[] {
  if (!isField(element)) return [];
  if (element.getAttribute('role') !== 'combobox' && getComputedStyle(element).opacity !== '0') return [];
  return [...selfAndAncestors(element)]
    .slice(1, WRAPPER_LEVELS + 1)
    .filter((wrapper) => wrapper.localName !== 'body' && wrapper.querySelectorAll(OTHER_CONTROLS).length === 1);
}

/** Whether a combobox shows something that was chosen, in itself or in its wrapper. */
export function showsChoice(combobox: Element): boolean {
  if (isField(combobox) && combobox.value !== '') return true;
  const shown = wrapperOf(combobox).findLast((wrapper) => !wrapper.querySelector('label')) ?? combobox;
  const text = tidy((shown as HTMLElement).innerText ?? '');
  return text !== '' && !PROMPT.test(text) && !shown.matches(PLACEHOLDER) && !shown.querySelector(PLACEHOLDER);
}
