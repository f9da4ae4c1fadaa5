import { uniqBy } from 'es-toolkit/array';
import type { InputRow } from '../../model/partitions.ts';
import type { IndexRow } from '../shape.ts';
import { checkLimit } from './limits.ts';
import { constraintsInWords, firstCandidate, type InputRules } from './rules.ts';
import type { InputCell } from './space.ts';

/** The bases as full rows. There is at least one. */
export function baseRows(bases: readonly InputRow[], rules: InputRules): IndexRow[] {
  const { space } = rules;
  return (bases.length > 0 ? bases : [{}]).map((base, index): IndexRow => {
    const at = ['bases', index];
    const cells = Object.entries(base).map(([name, block]): InputCell => {
      const cell = space.cellOf(name, block, at);
      if (!space.isInvalid(cell)) return cell;
      throw space.refuse(`base ${index + 1} has the invalid block "${block}"; choose a valid one`, [...at, name]);
    });
    const row = rules.complete(cells, firstCandidate);
    if (row) return row;
    const culprits = constraintsInWords(rules.blame(cells));
    throw space.refuse(`base ${index + 1} is ruled out by ${culprits}; choose other blocks`, at);
  });
}

/** Each base, then that base with each other block in turn. Where a constraint demands it, more blocks change. */
export function baseChoiceRows(bases: readonly IndexRow[], rules: InputRules): IndexRow[] {
  const cells = rules.space.cells();
  checkLimit(bases.length * (1 + cells.length - rules.space.names.length), 'rows', 'Give fewer bases or blocks');
  const rows = bases.flatMap((base): IndexRow[] => [
    base,
    ...cells.flatMap((cell): IndexRow[] => {
      const row = rules.completeLike([cell], base);
      return row ? [row] : [];
    }),
  ]);
  return uniqBy(rows, String);
}
