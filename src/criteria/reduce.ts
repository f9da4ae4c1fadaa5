import { requirementCount, requirementsOf } from './requirements.ts';
import { type CoverOption, offerMaker, pickGreedily, withoutRedundant } from './set-cover.ts';
import { checkShape, type RowCriterion, rowEncoder, type Shape } from './shape.ts';
import { checkSize } from './size.ts';

export interface ReduceRequest {
  /** `events` keeps every event that ran, whatever the strength and length. */
  criterion: RowCriterion | 'events';
  strength: number;
  length: number;
  /** What each row costs to run, in any unit. Without it, all cost the same. */
  costs?: readonly number[];
}

/** The indexes of a small subset of the rows that covers all that they do, best first. */
export function reduceRows(
  events: readonly string[],
  rows: readonly (readonly string[])[],
  request: ReduceRequest,
): number[] {
  const { criterion, strength, length, costs } = request;
  if (criterion === 'events') {
    return reduceRows(events, rows, { ...request, criterion: 't-cover', strength: 1, length: 1 });
  }
  const names = [...new Set(events)];
  const shape: Shape = { symbols: names.length, strength, length };
  checkShape(shape);
  checkSize(requirementCount(criterion, shape), 'requirements to keep', shape);

  const requirements = requirementsOf(criterion, shape);
  const encode = rowEncoder(names);
  const makeOffer = offerMaker(requirements);
  let held = 0;
  const offers = rows.map((row, index): CoverOption => {
    const offer = makeOffer(encode(row), index, costs?.[index] ?? 1);
    held += offer.meets.length;
    checkSize(held, 'requirements to keep', shape);
    return offer;
  });
  const kept = withoutRedundant(pickGreedily(offers, requirements.total), requirements.total);
  // Dropping a row changes what the later ones add, so those that stay are ranked afresh.
  return pickGreedily(kept, requirements.total).map(({ index }): number => index);
}
