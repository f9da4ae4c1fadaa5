import { groupBy } from '../../../src/model/collections.ts';
import { CHOSEN, type FieldInput } from '../../../src/model/fields.ts';
import type { GuiEvent, Model } from '../../../src/model/gui.ts';
import { identityOf } from '../../../src/model/identity.ts';

const COMMITS = /^(ok|save|submit|send|apply|add|create|update|search|calculate|continue|next)\b/i;

export type FieldEvent = GuiEvent & { input: FieldInput };

export interface FormField {
  label: string;
  /** The event that types into it or ticks it, or one for each of its options. */
  events: FieldEvent[];
}

export interface Form {
  fields: FormField[];
  /** Without one, a value takes effect as its field is left. */
  submit: string | undefined;
}

/** The model's fields, by the form that they are sent in. */
export function formsOf({ events }: Model): Form[] {
  const drawn = groupBy(
    events.filter(({ gesture, widget = '' }) => gesture === 'click' && drawnOption(widget) !== undefined),
    ({ path }) => path.at(-1),
  );
  const forms = groupBy(
    events.filter(({ form }) => form !== undefined),
    ({ window, form }) => `${window}\n${form}`,
  );
  return [...forms.values()].flatMap((members): Form[] => {
    const settings = members.filter(hasInput);
    const fields = [...groupBy(settings, fieldKeyOf).values()].flatMap((own) => fieldOf(own, drawn));
    return fields.length > 0 ? [{ fields, submit: submitAmong(members, fields.length) }] : [];
  });
}

/** The words of a widget that is an option of a list that the app draws. */
export function drawnOption(widget = ''): string | undefined {
  const { role, name } = identityOf(widget);
  return role === 'option' ? name : undefined;
}

function hasInput(event: GuiEvent): event is FieldEvent {
  return event.input !== undefined && !event.dismiss;
}

/** Radio buttons are one field. Two other widgets may have the same label. */
function fieldKeyOf({ gesture, widget, input }: FieldEvent): string | undefined {
  return gesture === 'click' && input.option !== undefined ? input.field : widget;
}

function fieldOf(events: FieldEvent[], drawn: ReadonlyMap<string | undefined, GuiEvent[]>): FormField[] {
  const label = events[0]?.input.field ?? '';
  const options = events
    .flatMap(({ id, gesture }) => (gesture === 'click' ? (drawn.get(id) ?? []) : []))
    .map((event): FieldEvent => {
      const option = drawnOption(event.widget);
      return { ...event, input: { field: label, option, blocks: [CHOSEN], invalid: [] } };
    });
  const own = events.filter(
    ({ input }) => input.option !== undefined || input.blocks.length + input.invalid.length > 0,
  );
  return [options.length > 0 ? options : own]
    .filter(({ length }) => length > 0)
    .map((some) => ({ label, events: some }));
}

/** A button beside a lone field may have nothing to do with it, so it must have been seen to do something. */
function submitAmong(members: GuiEvent[], fields: number): string | undefined {
  const submits = members.filter(({ submits, kind, dismiss }) => submits && kind !== 'structural' && !dismiss);
  const buttons = submits.filter(({ gesture }) => gesture === 'click');
  return (
    buttons.find(({ widget }) => COMMITS.test(identityOf(widget).name ?? '')) ??
    buttons.find(({ changes }) => changes.length > 0 || fields > 1) ??
    submits.find(({ value }) => value === 'Enter')
  )?.id;
}
