import type { Difference } from '../../src/model/finding.ts';
import { definitionOf } from '../../src/model/properties/index.ts';
import { AS_VALUES } from '../../src/model/properties/shared/descriptions.ts';
import { excerpt, quote } from '../../src/model/text.ts';

const LONGEST_MESSAGE = 200;

/** One line in plain words. A page's text cannot break it, or steer the terminal. */
export function describeDifference(difference: Difference): string {
  return sentenceOf(difference).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function sentenceOf({ kind, widget, property, expected, actual }: Difference): string {
  if (kind === 'crash') return `${property}: ${excerpt(actual ?? widget, 0, LONGEST_MESSAGE)}`;
  if (kind === 'unreachable') return `cannot ${expected ?? `reach ${widget}`}: it ${actual ?? 'is missing'}`;
  if (property === 'presence') return actual === 'absent' ? `${widget} is missing` : `unexpected ${widget}`;
  if (property === 'order')
    return `${widget} has moved${expected === actual ? '' : `: expected ${expected}, got ${actual}`}`;

  const description = definitionOf(property)?.describe;
  // A user's invariant has no expected value.
  if (!description && expected === undefined)
    return `${widget}: ${property}${actual === undefined ? '' : `, got ${quote(actual)}`}`;
  return (description ?? AS_VALUES).sentence({ widget, property, expected, actual });
}
