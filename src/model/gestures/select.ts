import { quote } from '../text.ts';
import type { GestureDefinition } from './definition.ts';

export const select: GestureDefinition = {
  rank: 25,
  pointer: 'unused',
  words: (widget, value) => `select ${quote(value)} in ${widget}`,
  perform: async ({ target, value }) => ((await target.pick(value)) ? undefined : 'has no such option'),
  onWidget: {
    offers: (widget) =>
      widget
        .options()
        .map(({ label, fillsForm, input }) => ({ value: label, formRole: fillsForm ? 'fills' : undefined, input })),
    spec: ({ locator, value }) => [`${locator}.selectOption({ label: ${value} })`],
  },
};
