import { meansLabel, ticks } from '../src/model/fields.ts';
import { isEffect, type State, type Widget } from '../src/model/state.ts';

const FIELD_ROLES = ['textbox', 'searchbox', 'spinbutton', 'slider', 'combobox', 'checkbox', 'switch', 'radio'];

export interface Shown {
  widget: Widget;
  text: string;
}

/** Whether the field with this label has the value, by the test `isSame` where it holds text. */
export function holdsValue(state: State, label: string, value: string, isSame: (text: string) => boolean): boolean {
  const fields = state.filter(({ role, name }) => FIELD_ROLES.includes(role) && meansLabel(label, name));
  if (fields.length === 0)
    return state.some(({ role, name, checked }) => role === 'radio' && checked && meansLabel(value, name));
  return fields.some((field) => {
    if (field.role === 'checkbox' || field.role === 'switch') return (field.checked === 'true') === ticks(value);
    if (field.role !== 'combobox') return isSame(field.value ?? '');
    // A list that the app draws shows its choice in itself or next to its hidden field.
    const index = state.indexOf(field);
    const shown = field.value ? [field.value] : [field, state[index - 1], state[index + 1]].map((one) => one?.text);
    return shown.some((text) => meansLabel(value, text));
  });
}

/** What the page shows under a label: in a widget so named, in the text after the label, or in one with that id. */
export function outputOf(state: State, label: string, inputs: readonly string[]): Shown | undefined {
  const widgets = state.filter((widget) => !isEffect(widget) && (widget.text ?? widget.name ?? widget.value));
  const isInput = ({ role, name }: Widget): boolean =>
    FIELD_ROLES.includes(role) && inputs.some((input) => meansLabel(input, name));
  const whole = (widget: Widget | undefined): Shown | undefined =>
    widget && !isInput(widget) ? { widget, text: widget.value ?? widget.text ?? widget.name ?? '' } : undefined;
  const ways: ((widget: Widget, next: Widget | undefined) => Shown | undefined | false)[] = [
    (widget) => meansLabel(label, widget.name) && (widget.value ?? widget.text) !== undefined && whole(widget),
    (widget) => afterColon(widget, label),
    (widget, next) => widget.role === 'text' && meansLabel(label, widget.text) && whole(next),
    (widget, next) => widget.role === 'heading' && meansLabel(label, widget.name) && whole(next),
    (widget) => meansLabel(label, /^\w+ \[(.*?)\]/.exec(widget.id)?.[1]) && whole(widget),
  ];
  for (const way of ways) {
    const found = widgets.map((widget, index) => way(widget, widgets[index + 1])).find(Boolean);
    if (found) return found;
  }
  return undefined;
}

function afterColon(widget: Widget, label: string): Shown | undefined {
  const [, before, text] = /^(.+?) ?[:=] ?(.+)$/.exec(widget.text ?? '') ?? [];
  return text && meansLabel(label, before) ? { widget, text } : undefined;
}
