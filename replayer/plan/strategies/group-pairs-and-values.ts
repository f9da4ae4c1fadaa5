import { inTurns } from '../../../src/model/collections.ts';
import type { Goal } from '../goals.ts';
import { quickRowsFor } from '../goals.ts';
import { valueRows } from '../inputs/page-rows.ts';
import { feasibleGroups, isLargeApp } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** In a large app, the pairs inside groups and the input values, in turns. */
export const groupPairsAndValues: Strategy = {
  name: 'group-pairs-and-values',
  *propose(planning): Proposals {
    if (!isLargeApp(planning)) return;
    const { model, length, config } = planning;
    const goals = feasibleGroups(planning).map(
      (events): Goal => ({ events, criterion: 't-star-cover', strength: 2, length }),
    );
    const rows = inTurns([quickRowsFor(goals, config.seed), valueRows(model(), config.fields, config.seed)]);
    yield { rows, divisible: true };
  },
};
