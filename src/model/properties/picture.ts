import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';
import { isRedrawnToFit } from './size.ts';

/** What the images, icons and canvases in a widget show, in few characters. */
export const picture: PropertyDefinition<'hash'> = {
  aspect: 'picture',
  read: ({ content }) => content.picture,
  compare: {
    byDefault: true,
    rank: 'picture',
    isCosmetic: 'except on outputs',
    isInId: true,
    holdsAt: { property: 'size', isExplained: isRedrawnToFit },
  },
  mask: 'whole',
  describe: AS_VALUES,
  assert: 'hash',
};
