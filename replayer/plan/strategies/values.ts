import { valueRows } from '../inputs/page-rows.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** The rows of input values. */
export const values: Strategy = {
  name: 'values',
  *propose({ model, config }): Proposals {
    yield { rows: valueRows(model(), config.fields, config.seed) };
  },
};
