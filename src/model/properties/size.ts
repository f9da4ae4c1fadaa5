import type { ElementMatcher } from '../element-matcher.ts';
import { drawingSide } from '../screen-probes.ts';
import type { Expected, PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

const SIDES = ['width', 'height'] as const;

/** A side differs from this factor and so many pixels on. Less than that, other paddings bring about. */
const [LEAST_FACTOR, LEAST_PIXELS] = [1.25, 16];

/** The size at which a canvas or a drawing was drawn. A chart takes it from the room that it has. */
export const size: PropertyDefinition = {
  aspect: 'picture',
  read({ element }, page) {
    if (!page.isTag(element, 'canvas') && !page.isDrawing(element)) return undefined;
    const lengths = SIDES.map((side) => drawingSide(element, side));
    return lengths.some(Number.isNaN) ? undefined : lengths.join('×');
  },
  compare: { byDefault: true, rank: 'picture', isCosmetic: true, differs },
  mask: 'whole',
  describe: AS_VALUES,
  assert: assertSize,
};

const lengthsIn = (value: string): number[] => value.split('×').map(Number);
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
