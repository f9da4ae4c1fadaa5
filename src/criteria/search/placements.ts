import { isConsecutive, positionSets } from '../requirements.ts';
import type { RowCriterion, Shape } from '../shape.ts';

/** Positions whose tuple, in any row, meets that tuple's requirement in one context. */
export interface Placement {
  readonly positions: readonly number[];
  readonly context: number;
}

/** For each context of the criterion, the placements that serve it. */
export function placementsByContext(criterion: RowCriterion, shape: Shape): Placement[][] {
  const sets = positionSets(shape);
  const consecutive = sets.filter(isConsecutive);
  const gapped = sets.filter((positions): boolean => !isConsecutive(positions));
  const groups = {
    't-cover': [consecutive],
    't-plus-cover': [gapped],
    't-star-cover': [consecutive, gapped],
    'covering-array': sets.map((positions): number[][] => [positions]),
  }[criterion];
  return groups.map((group, context): Placement[] => group.map((positions): Placement => ({ positions, context })));
}
