import type { Wording } from '../../src/model/patterns.ts';
import type { Property } from '../../src/model/properties/index.ts';
import type { Widget } from '../../src/model/state.ts';
import { ORIGIN_MARK } from '../../src/model/template.ts';
import { HIDDEN } from '../../src/safety/secrets.ts';
import type { Rules } from '../rules.ts';
import { neighbourOf, tokenize } from '../text/tokens.ts';
import { fixedRuns } from './agree.ts';
import { isWholeValue, MaskIndex, type Spot } from './masks.ts';

const GAP = '\0';

/** guirip's own marks for what it does not store, and times of day, which only its clock holds still. */
const NEVER_LITERAL = new RegExp(`${HIDDEN}|${ORIGIN_MARK}|… hash \\w+$`, 'g');
const TIME_OF_DAY = /\b\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\b|\b1\d{12}\b/g;

/** A property's value, cut wherever another run of the same build may show something else. */
export function stableParts(widget: Widget, property: Property, { masks, compare }: Rules): Wording {
  const unmasked = withGaps(widget[property] ?? '', MaskIndex.of(masks).on(property, widget));
  const patterns = [NEVER_LITERAL, ...compare.ignorePatterns.map((pattern) => new RegExp(pattern, 'g'))];
  return patterns.reduce((rest, pattern) => rest.replace(pattern, GAP), unmasked).split(/\0+/);
}

export function withoutTimesOfDay(wording: Wording): Wording {
  return wording.flatMap((part) => part.split(TIME_OF_DAY));
}

function withGaps(value: string, spots: readonly Spot[]): string {
  if (spots.length === 0) return value;
  if (spots.some(isWholeValue)) return GAP;
  const tokens = tokenize(value);
  const names = tokens.map(neighbourOf);
  const isCode = (index: number): boolean =>
    spots.some(
      ({ varies, between: [left, right] }) =>
        varies === 'code' && left === (names[index - 1] ?? '') && right === names[index + 1],
    );
  return fixedRuns(names, spots)
    .map(({ start, end }, run) =>
      tokens
        .slice(start, end)
        .map(({ lead, text }, offset) => (offset > 0 || run === 0 ? lead : '') + (isCode(start + offset) ? GAP : text))
        .join(''),
    )
    .join(GAP);
}
