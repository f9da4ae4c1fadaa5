import type { ElementMatcher } from '../element-matcher.ts';
import { attributeOf, hasAria, unlessFalse } from './shared/aria.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { asFlag } from './shared/descriptions.ts';

export const checked: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }, page) => {
    if (page.isTag(control, 'input') && (control.type === 'checkbox' || control.type === 'radio'))
      return control.indeterminate ? 'mixed' : unlessFalse(String(control.checked));
    return unlessFalse(attributeOf(control, 'aria-checked') ?? attributeOf(control, 'aria-pressed'));
  },
  compare: { byDefault: true, rank: 'state', isCosmetic: false },
  mask: 'whole',
  describe: asFlag('false'),
  assert: (expected) => {
    const { text, wrong, tag, attributes } = expected;
    const isBox = tag === 'label' || (tag === 'input' && ['checkbox', 'radio'].includes(attributes.type ?? ''));
    if (!isBox) return hasAria(expected, 'checked', 'pressed');
    const mixed: ElementMatcher = { call: ['toBeChecked', { indeterminate: true }] };
    if (text === 'mixed') return [mixed];
    return [wrong === 'mixed' ? { ...mixed, not: true } : { call: ['toBeChecked'], not: text === '' }];
  },
};
