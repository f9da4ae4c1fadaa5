import { wordingPattern } from '../patterns.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** What a widget says, unless that is its name. */
export const text: PropertyDefinition = {
  aspect: 'words',
  read: ({ content }) => content.text,
  compare: { byDefault: true, rank: 'content', isCosmetic: false, hasQuantities: true, isInId: true },
  mask: 'words',
  describe: AS_VALUES,
  assert: ({ facts, value, text: whole }) => {
    if (value.length === 1 && (facts?.text ?? whole) === whole) return [{ call: ['toHaveText', whole] }];
    const trimmed = value.map((part) => part.trim());
    const { source, flags } = wordingPattern(trimmed, { start: false, end: false });
    return [{ call: ['toContainText', new RegExp(source.replaceAll(' ', '\\s*'), flags)] }];
  },
  isAssertedLoosely: true,
};
