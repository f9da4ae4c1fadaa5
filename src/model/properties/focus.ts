import type { PropertyDefinition } from './shared/definition.ts';

export const focus: PropertyDefinition = {
  aspect: 'screen',
  read: (screen) => screen.focused().map((element) => [element, 'true']),
  compare: { byDefault: true, rank: 'screen', isCosmetic: false },
  mask: 'whole',
  describe: {
    sentence: ({ widget, expected }) =>
      `${widget} ${expected ? 'does not have the focus' : 'unexpectedly has the focus'}`,
    undeclared: 'false',
  },
  assert: ({ text }) => [{ probe: ['holdsFocus'], call: ['toBe', text !== ''] }],
};
