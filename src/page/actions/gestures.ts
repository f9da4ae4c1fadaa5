import type { Action, AvailableAction } from '../../model/action.ts';
import { unique } from '../../model/collections.ts';
import { sampleOfOptions } from '../../model/fields.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { CONTROL_ROLES, isEditingHost, labelledField, takesText } from '../widgets/roles.ts';
import { isUnfilled, submits } from './forms.ts';
import { clickedInput, optionInput, typedInput } from './inputs.ts';
import { accessKeysOf, KEYS_OF_ROLE, keysHeardBy } from './keys.ts';
import type { Sign } from './listeners.ts';
import type { Signs } from './signs.ts';
import { valueFor } from './values.ts';

const PICKER_TYPES = ['range', 'color'];

/** Controls that stand for a thing, which apps let users open or ask about. */
const THING_ROLES = new Set(['treeitem', 'option', 'tab']);

export type Gesturing = Omit<Action, 'widget'> & Pick<AvailableAction, 'speculative' | 'formRole' | 'input'>;

/** What can be done to a widget, drags aside. */
export function gesturesOn(widget: Identified, all: Identified[], signs: Signs): Gesturing[] {
  const { control, role } = widget;
  const scroll: Gesturing[] = widget.scrolls ? [{ gesture: 'scroll', speculative: true }] : [];
  if (isTag(control, 'select')) return selecting(widget, control);
  if (takesText(control)) return [...typing(widget, all, signs), ...scroll];
  // A label only passes its click on to its field.
  if (!CONTROL_ROLES.has(role) && labelledField(control))
    return pointing(widget, signs).filter(({ gesture }) => gesture === 'double-click');
  const ownKeys =
    control.hasAttribute('tabindex') && !CONTROL_ROLES.has(role) ? signs.of(control).key?.flatMap(keysHeardBy) : [];
  const keys = unique([...(KEYS_OF_ROLE[role] ?? []), ...(ownKeys ?? [])]);
  const pointed = pointing(widget, signs);
  return [
    ...pointed,
    ...accessKeysOf(control).map((value): Gesturing => ({ gesture: 'key', value, formRole: pointed[0]?.formRole })),
    ...keys.map((value): Gesturing => ({ gesture: 'key', value, speculative: true })),
    ...scroll,
  ];
}

function selecting(widget: Identified, select: HTMLSelectElement): Gesturing[] {
  const options = [...select.options].filter((option) => !option.disabled && !option.hidden);
  const sample = sampleOfOptions(options);
  const filling = isUnfilled(widget) ? sample.find((option) => option.value !== '') : undefined;
  return sample.map((option) => ({
    gesture: 'select',
    value: option.label,
    formRole: option === filling ? 'fills' : undefined,
    input: {
      ...optionInput(widget, option, filling ? option === filling : option.selected),
      options: option === sample[0] && sample.length < options.length ? options.map(({ label }) => label) : undefined,
    },
  }));
}

function typing(widget: Identified, all: Identified[], signs: Signs): Gesturing[] {
  const { control, role } = widget;
  const type: Gesturing = {
    gesture: 'type',
    value: valueFor(widget, all),
    formRole: isUnfilled(widget) ? 'fills' : undefined,
    input: typedInput(widget),
  };
  if (isTag(control, 'input') && PICKER_TYPES.includes(control.type)) return [type];
  const editable = isEditingHost(control);
  const keys = unique([
    'Escape',
    'Tab',
    ...(KEYS_OF_ROLE[role] ?? []),
    ...(signs.of(control).key?.flatMap(keysHeardBy) ?? []),
  ]);
  const hasOwnMenu = editable && signs.evidence(widget, 'rightClick');
  return [
    type,
    { gesture: 'clear' },
    { gesture: 'key', value: 'Enter', speculative: true, formRole: 'submits' },
    ...keys
      .filter((key) => key.length > 1 && key !== 'Enter')
      .map((value): Gesturing => ({ gesture: 'key', value, speculative: true })),
    // Clicking into a field may open a picker.
    { gesture: 'click', speculative: true, input: clickedInput(widget) },
    ...(editable || isTag(control, 'textarea') ? [{ gesture: 'select-text' } as const] : []),
    ...(hasOwnMenu ? [{ gesture: 'right-click', speculative: true } as const] : []),
  ];
}

function pointing(widget: Identified, signs: Signs): Gesturing[] {
  // A container is reached through what it holds. Only a veil behind a dialog is itself clicked.
  if (widget.plain && signs.holdsOthers(widget) && widget.role !== 'box' && widget.role !== 'text') return [];
  if (widget.role === 'frame') return [];
  const isControl = CONTROL_ROLES.has(widget.role);
  const gestures: Gesturing[] = [];
  const click = isControl || signs.hasCursor(widget, /pointer/) ? 'own' : signs.evidence(widget, 'click');
  if (click) {
    const formRole = submits(widget) ? 'submits' : isUnfilled(widget) ? 'fills' : undefined;
    gestures.push({
      gesture: 'click',
      speculative: click === 'own' ? undefined : true,
      formRole,
      input: clickedInput(widget),
    });
  }
  if (click === 'own' && signs.isInHoverZone(widget))
    gestures.push({ gesture: 'click', stay: true, speculative: true });
  const add = (gesture: Action['gesture'], sign: Sign): void => {
    const evidence = signs.evidence(widget, sign);
    if (evidence === 'own' || (evidence && (!isControl || THING_ROLES.has(widget.role))))
      gestures.push({ gesture, speculative: true });
  };
  add('double-click', 'doubleClick');
  add('right-click', 'rightClick');
  if (signs.opensOnHover(widget) || signs.evidence(widget, 'hover'))
    gestures.push({ gesture: 'hover', speculative: true });
  return gestures;
}
