import type { Random } from '../../model/random.ts';
import { binomial, tabulate } from '../counting.ts';
import type { IndexRow, SearchEffort, Shape } from '../shape.ts';
import { checkRowCount, checkSize } from '../size.ts';
import { type ColumnShape, findColumns } from './column-search.ts';
import { FiniteField, primePowerFrom } from './field.ts';
import { linearRows } from './vectors.ts';

/** How many sets of columns the search may look at again after its first pass. Halved when a layout fails. */
const REVISITED_SETS: Record<SearchEffort, number> = { quick: 1000, full: 1_000_000 };
/** A better layout saves a share of the tuples' number in rows, so few tuples earn a short search. */
const REVISITS_PER_TUPLE = 8;

/** The faults that a random column may be expected to have, if the search is to remove them all. */
const HOPEFUL_FAULTS = { inOnePass: 3, inManyPasses: 15 };
const MANY_PASSES = 20;

/**
 * A covering perfect hash family: several linear arrays on top of each other, such that any t columns are
 * independent in at least one. It has more columns than one linear array can, over the next prime power of symbols.
 * Gives nothing if it would take `rowsToBeat` rows or more.
 */
export function hashFamilyArray(
  shape: Shape,
  rowsToBeat: number,
  effort: SearchEffort,
  random: Random,
): IndexRow[] | undefined {
  const order = primePowerFrom(shape.symbols);
  let affordable = REVISITED_SETS[effort] / binomial(shape.length - 1, shape.strength - 1);

  for (const layout of layoutsBySize(order, shape)) {
    const size = layout.layers * order ** shape.strength - (layout.layers - 1) * order ** layout.shared;
    if (size >= rowsToBeat) break;
    checkRowCount(size, shape);
    checkSize(binomial(shape.length, shape.strength), 'sets of positions', shape);
    const hopeful = HOPEFUL_FAULTS[affordable >= MANY_PASSES * shape.length ? 'inManyPasses' : 'inOnePass'];
    if (expectedFaults(order, shape, layout) > hopeful) continue;
    const field = new FiniteField(order);
    const revisits = Math.min(affordable, REVISITS_PER_TUPLE * order ** shape.strength);
    affordable /= 2;
    const columns = findColumns(field, shape, layout, revisits, random);
    if (!columns) continue;
    return tabulate(layout.layers, (layer): IndexRow[] => {
      const vectors = columns.map((column): number[] => column[layer] as number[]);
      // Rows that depend on the shared coordinates alone are the same in every layer.
      return linearRows(field, vectors, layer === 0 ? 0 : layout.shared);
    }).flat();
  }
  return undefined;
}

function* layoutsBySize(order: number, { strength, length }: Shape): Generator<ColumnShape> {
  // Two shared coordinates give order + 1 directions, and no t columns may have the same one.
  const mostShared = length <= (strength - 1) * (order + 1) ? strength - 1 : 1;
  for (let layers = 2; ; layers++) {
    for (let shared = mostShared; shared >= 1; shared--) yield { layers, shared };
  }
}

/** Of the sets of t random columns that hold a given one, how many are dependent in every layer. */
function expectedFaults(order: number, { strength, length }: Shape, { layers }: ColumnShape): number {
  let independent = 1;
  for (let rank = 1; rank < strength; rank++) independent *= 1 - order ** -rank;
  return binomial(length - 1, strength - 1) * (1 - independent) ** layers;
}
