import type { Random } from '../../model/random.ts';
import { binomial, tabulate } from '../counting.ts';
import { requirementCount } from '../requirements.ts';
import type { IndexRow, RowCriterion, SearchEffort, Shape } from '../shape.ts';
import { leastRows } from '../size.ts';
import { TupleCounts } from './ledger.ts';
import { placementsByContext } from './placements.ts';
import { TabuSearch } from './tabu-search.ts';

interface SearchBudget {
  /** Rows times sets of positions: a larger suite stays as it was built. */
  readonly occurrences: number;
  /** The work of the whole search, and of repairing one drop. */
  readonly work: number;
  readonly patience: number;
}

const BUDGETS: Record<SearchEffort | 'long', SearchBudget> = {
  quick: { occurrences: 100_000, work: 1_000_000, patience: 200_000 },
  full: { occurrences: 8_000_000, work: 200_000_000, patience: 80_000_000 },
  /** Covering arrays of strength 4 and more have thousands of rows to spare. */
  long: { occurrences: 8_000_000, work: 800_000_000, patience: 80_000_000 },
};

/** A tiny suite has been searched through long before the budget is spent. */
const STEPS_PER_REQUIREMENT = 200;
const MOST_POSITION_SETS = 100_000;

/** Drops the least needed row and repairs what that lost, again and again. Gives the last complete suite. */
export function shrink(
  rows: IndexRow[],
  criterion: RowCriterion,
  shape: Shape,
  effort: SearchEffort,
  random: Random,
): IndexRow[] {
  const { symbols, strength, length } = shape;
  const budget = BUDGETS[effort === 'full' && criterion === 'covering-array' && strength >= 4 ? 'long' : effort];
  const least = leastRows(symbols, { criterion, strength, length });
  const sets = binomial(length, strength);
  if (rows.length === least || sets > MOST_POSITION_SETS || rows.length * sets > budget.occurrences) return rows;

  const byContext = placementsByContext(criterion, shape);
  const ledger = new TupleCounts(rows, shape, byContext);
  const search = new TabuSearch(ledger, shape, byContext, random);
  const complete = { cells: ledger.cells.slice(), rowCount: rows.length };
  while (complete.rowCount > least && search.work < budget.work) {
    ledger.drop(leastNeededRow(ledger, length));
    search.work += ledger.cells.length / 4 + sets;
    const lastStep = search.steps + STEPS_PER_REQUIREMENT * requirementCount(criterion, shape);
    const lastWork = Math.min(search.work + budget.patience, budget.work);
    while (ledger.missing.length > 0 && search.steps < lastStep && search.work < lastWork) search.step();
    if (ledger.missing.length > 0) break;
    complete.cells.set(ledger.cells);
    complete.rowCount = ledger.rowCount;
  }
  return tabulate(complete.rowCount, (row): IndexRow => ledger.read(row, complete.cells));
}

function leastNeededRow(ledger: TupleCounts, length: number): number {
  let best = { row: 0, stake: Infinity };
  for (let row = 0; row < ledger.rowCount; row++) {
    let stake = 0;
    for (let position = 0; position < length && stake < best.stake; position++) {
      stake += ledger.stakes[ledger.cellAt(row, position)] as number;
    }
    if (stake < best.stake) best = { row, stake };
  }
  return best.row;
}
