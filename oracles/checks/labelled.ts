import { isLabel, meansLabel } from '../../src/model/fields.ts';
import { identityOf } from '../../src/model/identity.ts';
import { isEffect, type State, type Widget } from '../../src/model/state.ts';

const FIELD_ROLES = ['textbox', 'searchbox', 'spinbutton', 'slider', 'combobox', 'checkbox', 'switch', 'radio'];

export interface ShownOutput {
  widget: Widget;
  text: string;
}

type LabelRule = (
  isMeant: (words?: string) => boolean,
  widget: Widget,
  next?: Widget,
) => ShownOutput | undefined | false;

/** What the page shows under a label: in a widget so named, in one with that id, or in the text after the label. */
export function outputOf(state: State, label: string, inputs: readonly string[]): ShownOutput | undefined {
  const widgets = state.filter((widget) => !isEffect(widget) && (widget.text ?? widget.name ?? widget.value));
  const isInput = ({ role, name }: Widget): boolean =>
    FIELD_ROLES.includes(role) && inputs.some((input) => meansLabel(input, name));
  const whole = (widget: Widget | undefined): ShownOutput | undefined =>
    widget && !isInput(widget) ? { widget, text: widget.value ?? widget.text ?? widget.name ?? '' } : undefined;
  const ways: LabelRule[] = [
    (isMeant, widget) => isMeant(widget.name) && (widget.value ?? widget.text) !== undefined && whole(widget),
    afterColon,
    (isMeant, widget) => isMeant(identityOf(widget).mark) && whole(widget),
    (isMeant, widget, next) => widget.role === 'text' && isMeant(widget.text) && whole(next),
    (isMeant, widget, next) => widget.role === 'heading' && isMeant(widget.name) && whole(next),
  ];
  for (const matches of [isLabel, meansLabel])
    for (const way of ways) {
      const found = widgets.map((widget, index) => way((words) => matches(label, words), widget, widgets[index + 1]));
      if (found.some(Boolean)) return found.find(Boolean) || undefined;
    }
  return undefined;
}

function afterColon(isMeant: Parameters<LabelRule>[0], widget: Widget): ShownOutput | undefined {
  const [, before, text] = /^(.+?) ?[:=] ?(.+)$/.exec(widget.text ?? '') ?? [];
  return text && isMeant(before) ? { widget, text } : undefined;
}
