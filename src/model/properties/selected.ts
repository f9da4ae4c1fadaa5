import { attributeOf, hasAria, unlessFalse } from './shared/aria.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { asFlag } from './shared/descriptions.ts';

export const selected: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }) => unlessFalse(attributeOf(control, 'aria-selected') ?? attributeOf(control, 'aria-current')),
  compare: { byDefault: true, rank: 'state', isCosmetic: false },
  mask: 'whole',
  describe: asFlag('false'),
  assert: (expected) => hasAria(expected, 'selected', 'current'),
};
