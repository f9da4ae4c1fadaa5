import { uniq } from 'es-toolkit/array';
import type { AvailableAction } from '../../model/action.ts';
import { getOrCreate, groupBy } from '../../model/collections.ts';

import type { Identified } from '../widgets/identity.ts';

/** Besides the last row: so many of the first, and the first of so many kinds among those that are searched. */
const MOST = { first: 5, kinds: 5, searched: 60 };

const CONTROLS = 'button, input, select, textarea, [contenteditable=true], [role=button], [aria-expanded]';

/** A row with more of one control holds a list of its own. */
const MOST_COUNTED = 3;

/** Tells rows apart by the controls that they hold, as a folder differs from a file in a tree. */
export function kindsOfRows(): (member: Identified) => string {
  const kinds = new Map<Element | undefined, string>();
  const kindOf = (row: Element | undefined): string => {
    const byTag = groupBy(row?.querySelectorAll(CONTROLS) ?? [], ({ localName }) => localName);
    return Array.from(byTag, ([tag, { length }]) => `${Math.min(length, MOST_COUNTED)} ${tag}`).join();
  };
  return ({ ancestry: { row } }): string => getOrCreate(kinds, row, () => kindOf(row));
}

export function firstRowThat(all: readonly Identified[], test: (row: Identified) => boolean): Identified | undefined {
  return all.slice(0, MOST.searched).find(test);
}

/** Those of a widget's repeated rows on which it is offered. */
export function sampleOfRows(
  all: readonly Identified[],
  isOpen: (row: Identified) => boolean,
  kindOf: (member: Identified) => string,
): Pick<AvailableAction, 'rows' | 'rowKinds'> {
  const [rows, rowKinds]: [number[], string[]] = [[], []];
  for (const [nth, row] of all.entries()) {
    const isLast = nth === all.length - 1;
    if (nth >= MOST.searched && !isLast) continue;
    const kind = all.length > 1 ? kindOf(row) : '';
    const isNewKind = !rowKinds.includes(kind) && uniq(rowKinds).length < MOST.kinds;
    if (!(rows.length < MOST.first || isLast || isNewKind) || !isOpen(row)) continue;
    rows.push(nth);
    rowKinds.push(kind);
  }
  return uniq(rowKinds).length > 1 ? { rows, rowKinds } : { rows };
}
