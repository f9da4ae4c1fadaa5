import { attributeOf, hasAria, unlessFalse } from './shared/aria.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { asFlag } from './shared/descriptions.ts';

export const expanded: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }, page) => {
    const details = page.isTag(control, 'summary') ? (control.parentElement as HTMLDetailsElement | null) : null;
    return unlessFalse(details ? String(details.open) : attributeOf(control, 'aria-expanded'));
  },
  compare: { byDefault: true, rank: 'state', isCosmetic: false },
  mask: 'whole',
  describe: asFlag('false'),
  assert: (expected) =>
    expected.tag === 'summary'
      ? [{ relative: '..', call: ['toHaveJSProperty', 'open', expected.text !== ''] }]
      : hasAria(expected, 'expanded'),
};
