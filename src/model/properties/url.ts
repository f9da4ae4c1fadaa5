import { addressPattern } from '../patterns.ts';
import { relativeUrl, withoutBuildStamp } from '../template.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** A link's target, or a page's address. */
export const url: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }, page) =>
    page.isTag(control, 'a') && typeof control.href === 'string' && control.href
      ? withoutBuildStamp(relativeUrl(control.href, page.home))
      : undefined,
  compare: { byDefault: true, rank: 'address', isCosmetic: false },
  mask: 'words',
  describe: AS_VALUES,
  assert: ({ value }) => [
    { probe: ['linkTarget'], call: value.join() === '' ? ['toBe', ''] : ['toMatch', addressPattern(value)] },
  ],
  isAssertedLoosely: true,
};
