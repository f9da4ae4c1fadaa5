import { hasCss, showsCss } from './shared/css.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** The colour behind a widget: its own, or what shows through. */
export const background: PropertyDefinition = {
  aspect: 'text style',
  read: ({ shown }) => shown.background,
  compare: { byDefault: true, rank: 'style', isCosmetic: true },
  mask: 'whole',
  describe: AS_VALUES,
  assert: ({ facts, text }) => [(facts?.ownStyle.background === text ? hasCss : showsCss)('background-color', text)],
};
