import { hasCss } from './shared/css.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

export const colour: PropertyDefinition = {
  aspect: 'text style',
  read: ({ style, holdsText }) => (holdsText ? style.color : undefined),
  compare: { byDefault: true, rank: 'style', isCosmetic: true },
  mask: 'whole',
  describe: AS_VALUES,
  assert: ({ text, wrong }) => [hasCss('color', text, wrong)],
};
