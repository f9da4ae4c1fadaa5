import { hasCss } from './shared/css.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** The lower border stands for all four. */
export const border: PropertyDefinition = {
  aspect: 'control style',
  read: ({ style }) =>
    style.borderBottomWidth === '0px' ? undefined : `${style.borderBottomStyle} ${style.borderBottomColor}`,
  compare: { byDefault: true, rank: 'style', isCosmetic: true },
  mask: 'whole',
  describe: AS_VALUES,
  assert: ({ text }) =>
    text
      ? [
          hasCss('border-bottom-style', text.replace(/ .*/, '')),
          hasCss('border-bottom-color', text.replace(/^\S+ /, '')),
        ]
      : [hasCss('border-bottom-width', '0px')],
};
