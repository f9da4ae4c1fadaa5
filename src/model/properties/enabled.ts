import { matchesCss } from './shared/css.ts';
import type { PropertyDefinition } from './shared/definition.ts';
import { asFlag } from './shared/descriptions.ts';

export const enabled: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }) =>
    control.matches(':disabled') || control.closest('[aria-disabled="true"]') ? 'false' : undefined,
  compare: { byDefault: true, rank: 'state', isCosmetic: false },
  mask: 'whole',
  describe: asFlag('true'),
  assert: ({ facts, text, tag }) =>
    !facts || ['input', 'textarea', 'select', 'button'].includes(tag)
      ? [{ call: [text === 'false' ? 'toBeDisabled' : 'toBeEnabled'] }]
      : // Playwright heeds `aria-disabled` on some roles only.
        [matchesCss(':disabled, [aria-disabled=true], [aria-disabled=true] *', text === 'false')],
};
