import { valueRows } from '../inputs/page-rows.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** The rows of input values that have not run. */
export const values: Strategy = {
  name: 'values',
  *propose({ model, config }, earlier): Proposals {
    const run = new Set(earlier.map(({ row }) => String(row)));
    yield { rows: valueRows(model(), config.fields, config.seed).filter((row) => !run.has(String(row))) };
  },
};
