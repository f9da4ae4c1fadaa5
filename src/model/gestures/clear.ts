import type { GestureDefinition } from './definition.ts';
import { replaceText } from './shared.ts';

export const clear: GestureDefinition = {
  rank: 20,
  pointer: 'unused',
  words: (widget) => `clear ${widget}`,
  perform: replaceText,
  onWidget: {
    offers: ({ kind }) => (kind === 'text field' ? [{}] : []),
    spec: ({ locator, facts }) =>
      facts?.field === 'picked'
        ? [`${locator}.clear()`]
        : [`${locator}.press('ControlOrMeta+a')`, `${locator}.press('Backspace')`],
  },
};
