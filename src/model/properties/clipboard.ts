import { textOrPattern } from '../patterns.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** What a step copied. */
export const clipboard: PropertyDefinition = {
  aspect: 'screen',
  read(screen) {
    const text = screen.copiedText();
    return text ? [[screen.root, text]] : [];
  },
  compare: { byDefault: true, rank: 'content', isCosmetic: false, hasQuantities: true },
  mask: 'words',
  describe: { sentence: (change) => AS_VALUES.sentence({ ...change, widget: change.property }) },
  assert({ value, text, wrong = '' }) {
    const probe: ['clipboardText'] = ['clipboardText'];
    if (value.length === 1 && text === '') return [{ probe, not: true, call: ['toBe', wrong] }];
    return [{ probe, call: [value.length > 1 ? 'toMatch' : 'toBe', textOrPattern(value)] }];
  },
};
