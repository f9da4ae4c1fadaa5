import { uniqBy } from 'es-toolkit/array';
import { getOrCreate, groupBy } from '../../src/model/collections.ts';
import { familyOf, isEffect, type Widget } from '../../src/model/state.ts';
import type { Mask } from '../../src/model/suite.ts';
import { shortened } from '../../src/model/text.ts';
import { neighbourOf, patternOf, type Token } from '../text/tokens.ts';

/** The part of a value that varies. */
export type Spot = Pick<Mask, 'between' | 'varies' | 'example'>;

const EXAMPLE_CONTEXT = 40;
const LONGEST_MARKED = 80;

/** All effects of a role share one place, so a mask on one of them names it too. */
export function maskPlaceOf(widget: Widget): string {
  return isEffect(widget) ? `${widget.place} ${patternOf(widget.name ?? '')}` : widget.place;
}

export function wholeValue(value: string): Spot {
  return { between: ['', ''], varies: 'words', example: marked(value, 0, value.length) };
}

export function isWholeValue({ varies, between }: Spot): boolean {
  return varies === 'words' && between.join('') === '';
}

/** The spot of the tokens from `start` up to `end`. */
export function spotAt(value: string, tokens: Token[], [start, end]: [number, number], varies: Mask['varies']): Spot {
  const from = tokens[start]?.start ?? 0;
  const last = tokens[end - 1];
  const to = last && end > start ? last.start + last.text.length : from;
  return {
    between: [neighbourOf(tokens[start - 1]), neighbourOf(tokens[end])],
    varies,
    example: marked(value, from, to),
  };
}

function marked(value: string, from: number, to: number): string {
  const before = from > EXAMPLE_CONTEXT ? `…${value.slice(from - EXAMPLE_CONTEXT, from)}` : value.slice(0, from);
  return `${before}«${shortened(value.slice(from, to), LONGEST_MARKED)}»${shortened(value.slice(to), EXAMPLE_CONTEXT)}`;
}

/** The masks that say something which neither `known` nor an earlier one says. */
export function newMasks(masks: readonly Mask[], known: readonly Mask[]): Mask[] {
  if (masks.length === 0) return [];
  const keys = new Set(known.map(keyOfMask));
  return uniqBy(masks, keyOfMask).filter((mask) => !keys.has(keyOfMask(mask)));
}

export function keyOfMask(mask: Mask): string {
  return [holdsForFamily(mask) ? familyOf(mask) : mask.place, mask.property, mask.varies, ...mask.between].join('\0');
}

/**
 * Words around a code tell it in any like sibling, but a bare number there may be another thing.
 * Which sibling of a shuffled list counts as moved is chance.
 */
function holdsForFamily({ property, varies, between }: Mask): boolean {
  return property === 'order' || (varies === 'code' && between.some((word) => word !== '' && word !== '#'));
}

const indexes = new WeakMap<readonly Mask[], MaskIndex>();

export class MaskIndex {
  private readonly byFamily: Map<string, Mask[]>;

  /** A list of masks is replaced and never changed, and is asked about at every step. */
  static of(masks: readonly Mask[]): MaskIndex {
    return getOrCreate(indexes, masks, () => new MaskIndex(masks));
  }

  private constructor(masks: readonly Mask[]) {
    this.byFamily = groupBy(masks, (mask) => `${mask.property} ${familyOf(mask)}`);
  }

  /** The masks that hold for this property of any of the widgets. */
  on(property: string, ...widgets: Widget[]): Mask[] {
    if (this.byFamily.size === 0) return [];
    return [...new Set(widgets.map(maskPlaceOf))].flatMap((place) =>
      (this.byFamily.get(`${property} ${familyOf({ place })}`) ?? []).filter(
        (mask) => mask.place === place || holdsForFamily(mask),
      ),
    );
  }
}
