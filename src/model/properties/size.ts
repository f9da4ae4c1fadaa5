import type { ElementMatcher } from '../element-matcher.ts';
import { drawingSide } from '../screen-probes.ts';
import type { Expected, PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

const SIDES = ['width', 'height'] as const;
const BLANK = ', blank';

/** A side differs from this factor and so many pixels on. Less than that, other paddings bring about. */
const [LEAST_FACTOR, LEAST_PIXELS] = [1.25, 16];

/** The size at which a canvas or a drawing was drawn. A chart takes it from the room that it has. */
export const size: PropertyDefinition = {
  aspect: 'picture',
  read({ element }, page) {
    const isCanvas = page.isTag(element, 'canvas');
    if (!isCanvas && !page.isDrawing(element)) return undefined;
    const [width = 0, height = 0] = SIDES.map((side) => drawingSide(element, side));
    // An SVG that is scaled to fit, such as a logo, has the same shapes at any size.
    const isUnscaled = Math.abs(width - element.clientWidth) <= 1 && Math.abs(height - element.clientHeight) <= 1;
    return isCanvas || isUnscaled ? `${width}×${height}${page.isBlank(element) ? BLANK : ''}` : undefined;
  },
  compare: { byDefault: true, rank: 'picture', isCosmetic: true, differs },
  mask: 'whole',
  describe: AS_VALUES,
  assert: assertSize,
};

/** Whether two pictures differ for their sizes alone. That one of them is blank shows at any size. */
export function isRedrawnToFit(golden: string | undefined, candidate: string | undefined): boolean {
  if (!golden || !candidate) return false;
  return golden !== candidate && golden.endsWith(BLANK) === candidate.endsWith(BLANK);
}

const lengthsIn = (value: string): number[] => value.replace(BLANK, '').split('×').map(Number);
const mostFor = (length: number): number => Math.max(length * LEAST_FACTOR, length + LEAST_PIXELS);

function differs(golden: string, candidate: string): boolean {
  if (golden === '' || candidate === '') return false;
  const others = lengthsIn(candidate);
  return lengthsIn(golden).some((length, side) => {
    const other = others[side] ?? length;
    return Math.max(length, other) >= mostFor(Math.min(length, other));
  });
}

function assertSize({ text }: Expected): ElementMatcher[] {
  return lengthsIn(text).flatMap((length, side): ElementMatcher[] => {
    const probe: ElementMatcher['probe'] = ['drawingSide', SIDES[side]];
    return [
      { probe, call: ['toBeGreaterThan', Math.min(length / LEAST_FACTOR, length - LEAST_PIXELS)] },
      { probe, call: ['toBeLessThan', mostFor(length)] },
    ];
  });
}
