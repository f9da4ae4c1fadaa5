import type { Row } from '../../../src/model/suite.ts';
import { valueRows } from '../inputs/page-rows.ts';
import { isLargeApp } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** The rows of input values that have not run yet. */
export const values: Strategy = {
  name: 'values',
  *propose(planning): Proposals {
    const { model, tracker, config } = planning;
    // With no tracker to ask, a large app has had them all from `group-pairs-and-values`.
    const isNew = (row: Row): boolean => (tracker ? !tracker.valuesTried.has(String(row)) : !isLargeApp(planning));
    yield { rows: valueRows(model(), config.fields, config.seed).filter(isNew) };
  },
};
