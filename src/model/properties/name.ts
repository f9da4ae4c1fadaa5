import { textOrPattern } from '../patterns.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

export const name: PropertyDefinition = {
  aspect: 'words',
  read: ({ content }) => content.name,
  compare: { byDefault: true, rank: 'label', isCosmetic: 'except on outputs', hasQuantities: true, isInId: true },
  mask: 'words',
  describe: AS_VALUES,
  assert: ({ value }) => [{ call: ['toHaveAccessibleName', textOrPattern(value)] }],
};
