import { stringify } from 'csv-stringify/sync';
import { guardFormula } from '../../model/formula-guard.ts';
import type { Inputs } from '../../model/partitions.ts';
import { inputsGrid } from '../terminal/inputs.ts';

/** Quotes keep a cell whole whatever separator is assumed, and tell a spreadsheet that digits are text. */
const NEEDS_QUOTES = /^\s|\s$|[;\t|\d]/;

export function inputsAsCsv(inputs: Inputs): string {
  const grid = inputsGrid(inputs, guardFormula);
  const { traceability = [] } = inputs;
  if (traceability.length > 0) {
    const idsByRow = grid.map((_, number): string[] => (number === 0 ? ['requirements'] : []));
    for (const { requirement, tests } of traceability) for (const number of tests) idsByRow[number]?.push(requirement);
    for (const [number, ids] of idsByRow.entries()) grid[number]?.push(guardFormula(ids.join(', ')));
  }
  return stringify(grid, { quoted_match: NEEDS_QUOTES });
}
