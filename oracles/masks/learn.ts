import { isTextual } from '../../src/model/properties/index.ts';
import { describeWidget, type Observation } from '../../src/model/state.ts';
import type { Mask } from '../../src/model/suite.ts';
import { type Change, changesBetween } from '../checks/changes.ts';
import { isDead } from '../checks/crash-oracle.ts';
import { ValueReader } from '../checks/values.ts';
import type { Rules } from '../rules.ts';
import { maskPlaceOf, newMasks, type Spot, wholeValue } from './masks.ts';
import { spotsBetween } from './spots.ts';

/** The masks, beyond those in the rules, that make two runs of the golden build agree. */
export function learnMasks(first: Observation, second: Observation, rules: Rules): Mask[] {
  if (isDead(first) || isDead(second)) return [];
  let masks = rules.masks;
  // Masks at one place can get in each other's way. What still differs after the first round is masked whole.
  for (let narrow = true; ; narrow = false) {
    const changes = changesBetween(first.state, second.state, { ...rules, masks });
    if (changes.length === 0) break;
    const values = new ValueReader(rules.compare);
    const found = changes.flatMap((change) =>
      spotsOf(change, values, narrow).map((spot) => ({
        place: maskPlaceOf(change.widget),
        property: change.property,
        ...spot,
      })),
    );
    const fresh = newMasks(found, masks);
    if (fresh.length === 0 && !narrow) break;
    masks = [...masks, ...fresh];
  }
  return masks.slice(rules.masks.length);
}

function spotsOf(change: Change, values: ValueReader, narrow: boolean): Spot[] {
  if (change.property === 'presence' || change.property === 'order') return [wholeValue(describeWidget(change.widget))];
  const value = values.read(change.widget, change.property);
  return narrow && isTextual(change.property)
    ? spotsBetween(value, values.read(change.other, change.property))
    : [wholeValue(value)];
}
