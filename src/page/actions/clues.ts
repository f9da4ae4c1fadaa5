import { uniq } from 'es-toolkit/array';
import { sampleOfOptions } from '../../model/fields.ts';
import type { Heard, ListenerEvidence, PageClues, WidgetClues } from '../../model/gestures/offer.ts';
import { hasLongTimers } from '../time/timers.ts';
import { isTag, isWithin } from '../tree.ts';
import { dialogOf } from '../widgets/ancestry.ts';
import type { Identified } from '../widgets/identity.ts';
import { isDrawing } from '../widgets/pictures.ts';
import { CONTROL_ROLES, isEditingHost, isField, labelledField, takesText } from '../widgets/roles.ts';
import type { Firsts } from './firsts.ts';
import { isUnfilled, submits } from './forms.ts';
import { clickedInput, optionInput, typedInput } from './inputs.ts';
import { accessKeysOf, declaredShortcuts, keysHeardBy } from './keys.ts';
import { signOf } from './listeners.ts';
import type { Signs } from './signs.ts';
import { valueFor } from './values.ts';

const PICKER_TYPES = ['range', 'color'];

/** Answers what the gestures ask of a widget. What costs anything is worked out only when asked for. */
export function widgetClues(widget: Identified, all: readonly Identified[], signs: Signs, firsts: Firsts): WidgetClues {
  const { control, role } = widget;
  const kind = kindOf(widget);
  // Of containers, only the backdrop of a dialog is itself clicked.
  const isContainer = widget.plain && signs.holdsOthers(widget) && role !== 'box' && role !== 'text';
  return {
    role,
    kind,
    isControl: CONTROL_ROLES.has(role),
    takesPointer: (kind === 'other' || kind === 'label') && !isContainer && role !== 'frame',
    scrolls: widget.scrolls,
    listenerFor: (gesture: Heard): ListenerEvidence => signs.evidence(widget, signOf(gesture)),
    speaksForListener: (gesture: Heard): boolean => signs.speaksForListener(widget, signOf(gesture)),
    hasCursor: (cursors) => signs.hasCursor(widget, cursors),
    opensOnHover: () => signs.opensOnHover(widget),
    isInHoverZone: () => signs.isInHoverZone(widget),
    isNativeField: () => isField(control),
    isRichText: () => isEditingHost(control),
    isTextArea: () => isTag(control, 'textarea'),
    isUnfilled: () => isUnfilled(widget),
    submitsForm: () => submits(widget),
    sampleValue: () => valueFor(widget, all),
    typedInput: () => typedInput(widget),
    clickedInput: () => clickedInput(widget),
    options: () => (isTag(control, 'select') ? optionsOf(widget, control) : []),
    isFocusable: () => control.hasAttribute('tabindex'),
    isFirstTabStop: () => firsts.tabStops.has(widget),
    isInDialog: () => dialogOf(widget) !== undefined,
    isFirstItem: () => firsts.items.has(widget),
    editableText: () => (hasCaret(control) ? (widget.properties.value ?? '') : ''),
    accessKeys: () => accessKeysOf(control),
    heardKeys: () => signs.of(control).key?.flatMap(keysHeardBy) ?? [],
    isDraggable: () => signs.speaksFor(widget, (element) => element.getAttribute('draggable') === 'true'),
    isDrawing: () => isDrawing(widget.element),
    isInRow: () => Boolean(widget.ancestry.row),
    dropTargets: () => dropTargetsOf(widget, all, signs),
  };
}

export function pageClues(widgets: readonly Identified[], signs: Signs): PageClues {
  return {
    declaredKeys: () => declaredShortcuts(widgets),
    heardKeys: () => (document.body ? signs.keyListeners(document.body).flatMap(keysHeardBy) : []),
    canScrollDown(): boolean {
      // A document whose load was stopped has no root.
      const { scrollHeight = 0, clientHeight = 0, scrollTop = 0 } = document.scrollingElement ?? {};
      return scrollHeight - scrollTop > clientHeight + 1;
    },
    hasLongTimers,
  };
}

function kindOf({ control, role }: Identified): WidgetClues['kind'] {
  if (isTag(control, 'select')) return 'select';
  if (takesText(control))
    return isTag(control, 'input') && PICKER_TYPES.includes(control.type) ? 'picker' : 'text field';
  return !CONTROL_ROLES.has(role) && labelledField(control) ? 'label' : 'other';
}

/** A password is never compared, and a date is picked. */
function hasCaret(control: Element): boolean {
  return !isTag(control, 'input') || (control.type !== 'password' && control.selectionStart !== null);
}

function optionsOf(widget: Identified, select: HTMLSelectElement): ReturnType<WidgetClues['options']> {
  const options = [...select.options].filter((option) => !option.disabled && !option.hidden);
  const sample = sampleOfOptions(options);
  const filling = isUnfilled(widget) ? sample.find((option) => option.value !== '') : undefined;
  return sample.map((option) => ({
    label: option.label,
    fillsForm: option === filling,
    input: {
      ...optionInput(widget, option, filling ? option === filling : option.selected),
      options: option === sample[0] && sample.length < options.length ? options.map(({ label }) => label) : undefined,
    },
  }));
}

function dropTargetsOf(widget: Identified, all: readonly Identified[], signs: Signs): string[] {
  const like = all.filter((other) => other !== widget && other.family === widget.family);
  const next = like.find((other) => all.indexOf(other) > all.indexOf(widget)) ?? like[0];
  const zones = signs.dropZones.filter(
    (zone) => zone.family !== widget.family && !isWithin(widget.element, zone.element),
  );
  return uniq([...zones, ...(next ? [next] : [])].map((target) => target.widget.id));
}
