import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** Where a widget is on its page, and how large. */
export const box: PropertyDefinition = {
  aspect: 'layout',
  read: ({ element }) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const { scrollX = 0, scrollY = 0 } = element.ownerDocument.defaultView ?? {};
    return [x + scrollX, y + scrollY, width, height].map(Math.round).join(' ');
  },
  compare: { byDefault: false, rank: 'style', isCosmetic: true, hasQuantities: true },
  mask: 'whole',
  describe: AS_VALUES,
  assert: ({ text }) => [{ probe: ['pageBox'], call: ['toBe', text] }],
};
