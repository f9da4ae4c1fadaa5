import { type Block, CHOSEN, type FieldInput } from '../../model/fields.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { givenName } from '../widgets/names.ts';
import { isPasswordField } from '../widgets/roles.ts';
import { blocksOf, isStepped } from './blocks.ts';
import { isUnfilled } from './forms.ts';
import { sampleFor } from './values.ts';

type Input = FieldInput<Block>;

function inputOf(field: string, blocks: Block[]): Input {
  return { field, blocks: blocks.filter(({ invalid }) => !invalid), invalid: blocks.filter(({ invalid }) => invalid) };
}

function labelOf({ properties, widget }: Identified): string {
  return properties.name ?? widget.id;
}

/** A password is given no values, since all that is typed is stored. */
export function typedInput(widget: Identified): Input | undefined {
  const { control } = widget;
  if (isPasswordField(control)) return undefined;
  if (!isTag(control, 'input') && !isTag(control, 'textarea'))
    return { ...inputOf(labelOf(widget), [{ name: 'empty', value: '' }]), freeText: true };
  const sample = sampleFor(widget, control);
  const isFree = sample === undefined && !isStepped(control) && !control.hasAttribute('pattern');
  return { ...inputOf(labelOf(widget), blocksOf(control, sample)), freeText: isFree || undefined };
}

/** The base option, which is there already or fills the field, is no block of its own. */
export function optionInput(widget: Identified, option: HTMLOptionElement, isBase: boolean): Input {
  const invalid = (option.value === '' && widget.control.hasAttribute('required')) || undefined;
  const blocks = isBase ? [] : [{ name: CHOSEN, value: option.label, invalid }];
  return { ...inputOf(labelOf(widget), blocks), option: option.label };
}

/** For a checkbox, a radio button, or a list that the app draws itself. */
export function clickedInput(widget: Identified): Input | undefined {
  const { control, role } = widget;
  if (role === 'combobox') return inputOf(labelOf(widget), []);
  if (!isTag(control, 'input') || !['checkbox', 'radio'].includes(control.type)) return undefined;
  const isBase = control.checked || isUnfilled(widget);
  if (control.type === 'checkbox') {
    const name = isBase ? 'unchecked' : 'checked';
    return inputOf(labelOf(widget), [{ name, value: '', invalid: isUnfilled(widget) || undefined }]);
  }
  const group = control.closest('fieldset, [role=radiogroup]');
  const isOwnGroup = [...(group?.querySelectorAll<HTMLInputElement>('input[type=radio]') ?? [])].every(
    ({ name }) => name === control.name,
  );
  const field = (group && isOwnGroup && givenName(group)) || control.name;
  return { ...inputOf(field, isBase ? [] : [{ name: CHOSEN, value: '' }]), option: labelOf(widget) };
}
