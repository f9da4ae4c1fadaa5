import { binomial } from './counting.ts';
import { requirementCount, requirementsOf } from './requirements.ts';
import { type CoverOption, offerMaker, pickGreedily } from './set-cover.ts';
import type { IndexRow, RowCriterion, SearchEffort, Shape } from './shape.ts';

/** The most tuples, over all rows, that are worth ranking. */
const RANKED_TUPLES: Record<SearchEffort, number> = { quick: 60_000, full: 3_000_000 };

/** Puts first the rows that add most, so that a run that is cut off has covered the most. Equals keep their order. */
export function mostCoveringFirst(
  rows: IndexRow[],
  criterion: RowCriterion,
  shape: Shape,
  effort: SearchEffort,
): IndexRow[] {
  const { length, strength } = shape;
  const tuplesPerRow = criterion === 't-cover' ? length - strength + 1 : binomial(length, strength);
  if (Math.max(rows.length * tuplesPerRow, requirementCount(criterion, shape)) > RANKED_TUPLES[effort]) return rows;

  const requirements = requirementsOf(criterion, shape);
  const makeOffer = offerMaker(requirements);
  const offers = rows.map((row, index): CoverOption => makeOffer(row, index, 1));
  const ranked = new Set([...pickGreedily(offers, requirements.total), ...offers]);
  return Array.from(ranked, ({ index }): IndexRow => rows[index] as IndexRow);
}
