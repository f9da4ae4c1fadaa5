import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

export const role: PropertyDefinition<'count'> = {
  aspect: 'words',
  read: ({ content }) => content.role,
  compare: { byDefault: true, rank: 'label', isCosmetic: true, isInId: true },
  mask: 'whole',
  describe: AS_VALUES,
  assert: 'count',
};
