import { getOrCreate } from '../../model/collections.ts';
import { isTag, rootOf, selfAndAncestors } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { isField, takesText } from '../widgets/roles.ts';
import { showsChoice } from '../widgets/wrapper.ts';

/** Without a form element, fields go with the nearest buttons, if those are few and near. */
const LOOSE_FORM = { levels: 4, buttons: 3 };
const BUTTONS = 'button, [role=button], input[type=submit], input[type=button]';
const GIVES_UP = /^(cancel|close|back|previous|reset|clear|dismiss|discard|×|✕)/i;
const CONSENT = /agree|accept|terms|consent|confirm|understand/i;

/** Names the form of each field and of each button that goes with fields. */
export function formsOf(widgets: readonly Identified[]): Map<Identified, string> {
  const names = new Map<Element, string>();
  const forms = new Map<Identified, string>();
  for (const field of widgets) {
    if (!isField(field.control) && !takesText(field.control) && field.role !== 'combobox') continue;
    forms.set(
      field,
      getOrCreate(names, formAround(field.control), () => field.widget.id),
    );
  }
  for (const button of widgets) {
    if (button.role !== 'button' || forms.has(button)) continue;
    const holders = [(button.element as HTMLButtonElement).form, ...selfAndAncestors(button.element)];
    const name = holders.map((holder) => holder && names.get(holder)).find(Boolean);
    if (name) forms.set(button, name);
  }
  return forms;
}

function formAround(field: Element): Element {
  const dialog = field.closest('dialog, [role=dialog]');
  // A dialog's buttons often stand in its footer, outside its one form.
  if (dialog && dialog.querySelectorAll('form').length <= 1) return dialog;
  const declared = (isField(field) && field.form) || field.closest('form, [role=form], [role=search]');
  if (declared) return declared;
  for (const ancestor of [...selfAndAncestors(field)].slice(1, LOOSE_FORM.levels + 1)) {
    const buttons = [...ancestor.querySelectorAll(BUTTONS)].filter((button) => button.checkVisibility()).length;
    if (buttons > 0) return buttons <= LOOSE_FORM.buttons ? ancestor : field;
  }
  return field;
}

export function submits({ role, control, properties }: Identified): boolean {
  if (role !== 'button' || GIVES_UP.test(properties.name ?? '') || control.hasAttribute('aria-haspopup')) return false;
  return !isTag(control, 'input') || control.type !== 'file';
}

/** Whether a form that is to be sent still needs something from this field. */
export function isUnfilled({ control, properties, role }: Identified): boolean {
  if (role === 'checkbox')
    return !properties.checked && (control.hasAttribute('required') || CONSENT.test(properties.name ?? ''));
  if (isTag(control, 'input') && control.type === 'radio') {
    const group = [...rootOf(control).querySelectorAll<HTMLInputElement>('input[type=radio]')].filter(
      ({ name }) => name === control.name,
    );
    return group[0] === control && !group.some(({ checked }) => checked);
  }
  if (role === 'combobox' && !isTag(control, 'select')) return !showsChoice(control);
  if (isField(control)) return control.value === '' || !control.validity.valid;
  return takesText(control) && !properties.value;
}
