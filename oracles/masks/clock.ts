import { getOrCreate } from '../../src/model/collections.ts';
import type { Property } from '../../src/model/properties/index.ts';
import { TEXTUAL_PROPERTIES } from '../../src/model/properties/index.ts';
import type { Observation, Widget } from '../../src/model/state.ts';
import type { Mask } from '../../src/model/suite.ts';
import { ValueReader } from '../checks/values.ts';
import type { Rules } from '../rules.ts';
import { agesIn } from '../text/ages.ts';
import { presentDatesIn } from '../text/local-dates.ts';
import { mayShowPresent, showsPresent } from '../text/moments.ts';
import { type Token, tokenize } from '../text/tokens.ts';
import { maskPlaceOf, newMasks, spotAt } from './masks.ts';

/** Most widgets hold no date or time, and come again as the same object in state after state. */
const datedProperties = new WeakMap<Widget, Property[]>();
const agingProperties = new WeakMap<Widget, Property[]>();

/**
 * The masks, beyond those in the rules, for tokens that show the real present. Two golden runs agree
 * on today's date, but a replay next month will not.
 */
export function clockMasks({ state }: Observation, nowMs: number, rules: Rules): Mask[] {
  const values = new ValueReader(rules.compare);
  const masks: Mask[] = [];
  for (const widget of state) {
    const dated = getOrCreate(datedProperties, widget, () =>
      TEXTUAL_PROPERTIES.filter((property) => mayShowPresent(widget[property] ?? '')),
    );
    for (const property of dated) {
      if (widget.plain || !rules.compare.properties.includes(property)) continue;
      const value = values.read(widget, property);
      const tokens = tokenize(value);
      for (const [index, { text }] of tokens.entries())
        if (showsPresent(text, nowMs))
          masks.push({ place: maskPlaceOf(widget), property, ...spotAt(value, tokens, [index, index + 1], 'code') });
      for (const date of presentDatesIn(value, nowMs)) {
        const [start, end] = tokensAt(date, tokens);
        if (!tokens.slice(start, end).some(({ isMoment }) => isMoment))
          masks.push({ place: maskPlaceOf(widget), property, ...spotAt(value, tokens, [start, end], 'words') });
      }
    }
  }
  return newMasks(masks, rules.masks);
}

/** The masks, beyond those in the rules, for ages such as "2 minutes ago", which a later run will find grown. */
export function ageMasks({ state }: Observation, rules: Rules): Mask[] {
  const values = new ValueReader(rules.compare);
  const masks = state.flatMap((widget) =>
    getOrCreate(agingProperties, widget, () =>
      TEXTUAL_PROPERTIES.filter((property) => !widget.plain && agesIn(widget[property] ?? '').length > 0),
    )
      .filter((property) => rules.compare.properties.includes(property))
      .flatMap((property) => {
        const value = values.read(widget, property);
        const tokens = tokenize(value);
        const spots = agesIn(value).map((age) => spotAt(value, tokens, tokensAt(age, tokens), 'words'));
        return spots.map((spot) => ({ place: maskPlaceOf(widget), property, ...spot }));
      }),
  );
  return newMasks(masks, rules.masks);
}

function tokensAt([from, to]: [number, number], tokens: readonly Token[]): [number, number] {
  const firstFrom = (offset: number): number => tokens.findIndex(({ start }) => start >= offset);
  return [firstFrom(from), firstFrom(to)];
}
