import type { ElementMatcher } from '../element-matcher.ts';
import type { Expected, PropertyDefinition } from './shared/definition.ts';
import type { LayoutFault } from './shared/screen.ts';

/** Is never compared. */
export const DOUBTFUL: LayoutFault['kind'] = 'doubtful';

/** A page that was never meant for phones is judged there like any other. */
const WELL: readonly string[] = ['', 'zoomed out' satisfies LayoutFault['kind']];

const MATCHERS: Partial<Record<string, ElementMatcher>> & Partial<Record<LayoutFault['kind'], ElementMatcher>> = {
  'scrolling sideways': { probe: ['scrollsSideways'], call: ['toBe', false] },
  'unable to scroll': { probe: ['isScrollLocked'], call: ['toBe', false] },
  'zoomed out': { probe: ['isZoomedOut'], call: ['toBe', false] },
  blank: { probe: ['showsContent'], call: ['toBe', true] },
};

const LONGEST_QUOTE = 60;

const IN_SIGHT: ElementMatcher = { probe: ['shareInSight'], call: ['toBeGreaterThan', 0.8] };

/** What a user would complain of. Only a widget that was clearly well can be found broken, so a few pixels change nothing. */
export const layout: PropertyDefinition = {
  aspect: 'screen',
  read: (screen) =>
    screen
      .layoutFaults()
      .map(([element, fault]) => [
        element,
        'other' in fault ? `${fault.kind} "${wholeWordsOf(fault.other)}"` : fault.kind,
      ]),
  compare: {
    byDefault: true,
    rank: 'screen',
    isCosmetic: true,
    differs,
    dependsOnFonts: true,
  },
  mask: 'whole',
  describe: { sentence: ({ widget, actual }) => `${widget} is ${actual}`, undeclared: 'in order' },
  assert: ({ wrong = '' }: Expected) => [MATCHERS[wrong] ?? IN_SIGHT],
};

/** A drawn checkbox overlaps its own field by design, and may be cut all the same. */
function differs(golden: string, candidate: string): boolean {
  if (golden.startsWith('overlapping')) return /^(cut|off the screen)/.test(candidate);
  return WELL.includes(golden) && candidate !== '' && candidate !== DOUBTFUL;
}

/** A secret that was cut in two would no longer be known, and hidden. */
function wholeWordsOf(text: string): string {
  return text.length > LONGEST_QUOTE ? text.slice(0, LONGEST_QUOTE).replace(/[!-~]*$/, '…') : text;
}
