import type { AvailableAction } from '../../src/model/action.ts';
import { indexOfWidget } from '../../src/model/state.ts';
import type { View } from '../../src/model/view.ts';
import type { History } from './history.ts';
import type { ModelBuilder } from './model-builder.ts';

/** What is tried in a field that refuses its sample: nothing, and then the formats that text fields often hide. */
export const OTHER_VALUES = ['', '12', '2024-03-12', '14:30', 'walnut@example.com', 'https://example.com/walnut'];

/** The fields of a form that still hold what the test last put there, and say that it is invalid. */
export function refusedFields(
  { steps, views }: History,
  form: string | undefined,
  modelBuilder: ModelBuilder,
): AvailableAction[] {
  const view = views.at(-1);
  return (view ? [...modelBuilder.actionsOf(view).values()] : []).filter(({ action, form: own, input }) => {
    if (action.gesture !== 'type' || own !== form || (input && modelBuilder.given.baseOf(input.field))) return false;
    const entered = steps.findLast(({ widget }) => widget === action.widget);
    return entered !== undefined && view !== undefined && isRefused(view, action.widget, entered.value);
  });
}

/** After a form has been sent again: by event, the values that it took in fields that it had refused. */
export function acceptedValues({ steps, views }: History, modelBuilder: ModelBuilder): [string, string][] {
  const [before, after] = views.slice(-2);
  const sending = steps.at(-1)?.event;
  const earlier = steps.slice(0, -1).findLastIndex(({ event }) => event === sending) + 1;
  if (!before || !after || earlier === 0) return [];
  const form = modelBuilder.actionsOf(before).get(sending ?? '')?.form;
  const refusal = { steps: steps.slice(0, earlier), views: views.slice(0, earlier + 1) };
  return refusedFields(refusal, form, modelBuilder).flatMap((field): [string, string][] => {
    const { widget } = field.action;
    const entered = steps.slice(earlier).findLast((step) => step.widget === widget);
    return entered && OTHER_VALUES.includes(entered.value ?? '') && !isRefused(after, widget, entered.value)
      ? [[modelBuilder.idOf(field), entered.value ?? '']]
      : [];
  });
}

/** A form that has been taken and emptied may have invalid fields too. */
function isRefused({ observation: { state } }: View, widget = '', entered = ''): boolean {
  const { invalid, value = '' } = state[indexOfWidget(state, widget)] ?? {};
  return invalid !== undefined && value === entered;
}
