import { attributeOf, hasAria, unlessFalse } from './shared/aria.ts';
import { matchesCss } from './shared/css.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { asFlag } from './shared/descriptions.ts';

export const invalid: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }, page) =>
    page.isField(control) && !control.validity.valid ? 'true' : unlessFalse(attributeOf(control, 'aria-invalid')),
  compare: { byDefault: true, rank: 'state', isCosmetic: false },
  mask: 'whole',
  describe: asFlag('false'),
  assert: (expected) =>
    expected.text && expected.wrong
      ? hasAria(expected, 'invalid')
      : [matchesCss(':invalid, [aria-invalid]:not([aria-invalid=false], [aria-invalid=""])', expected.text !== '')],
};
