import { maxBy, uniq } from 'es-toolkit/array';
import { groupBy } from '../../model/collections.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { isEditingHost, takesText } from '../widgets/roles.ts';

const WORD = /\p{L}{3,}|\p{Script=Han}{2}/gu;

/** Users look through a shorter list by eye. */
const LONG_LIST = 12;

/** A word in a smaller share of the rows is as rare as any. */
const COMMON = 0.1;

/** Of two search fields in a row, the second may say what to put in the first one's place, so it never gets `taken`. */
export function searchWordFor(
  field: Identified,
  all: readonly Identified[],
  taken: string | undefined,
): string | undefined {
  const word = wordAmong(rowsAfter(field, all)) ?? recurringInDocument(all);
  return word === taken ? undefined : word;
}

/** The only field above a long list is likely to search it, in any language and with no name at all. */
export function wordOfListBelow(field: Identified, all: readonly Identified[]): string | undefined {
  const [first, second] = all.filter(({ control }) => isTag(control, 'input') && takesText(control));
  if (first !== field || second) return undefined;
  const rows = rowsAfter(field, all);
  return rows.length >= LONG_LIST ? wordAmong(rows) : undefined;
}

function rowsAfter(field: Identified, all: readonly Identified[]): Identified[][] {
  const texts = all
    .slice(all.indexOf(field) + 1)
    .filter(
      ({ role, element, ancestry }) =>
        (role === 'text' || role === 'link' || isEditingHost(element)) &&
        ancestry.row &&
        !ancestry.shared &&
        !element.closest('thead'),
    );
  return [...groupBy(texts, ({ ancestry }) => ancestry.row).values()];
}

/** A word that many rows hold, but not all, finds something and leaves something out. Else one of the last row must be moved up, or scrolled to. */
function wordAmong(rows: Identified[][]): string | undefined {
  const wordsOf = (members: Identified[]): string[] =>
    uniq(members.flatMap(({ properties: { value, text, name } }) => (value ?? text ?? name ?? '').match(WORD) ?? []));
  const words = rows.toReversed().flatMap(wordsOf);
  const counts = [...groupBy(words, (word) => word)].map(([word, { length }]) => ({ word, length }));
  const telling = counts.filter(({ length }) => length < rows.length);
  return (maxBy(telling, ({ length }) => (length >= COMMON * rows.length ? length : 0)) ?? counts[0])?.word;
}

/** In a text that is being edited, a search has a next match only for a word that recurs, or else for such a letter. */
function recurringInDocument(all: readonly Identified[]): string | undefined {
  const edited = all.filter(({ control }) => isEditingHost(control) || isTag(control, 'textarea'));
  const text = edited
    .map(({ control }) => (isTag(control, 'textarea') ? control.value : control.textContent))
    .join(' ');
  const recurring = (pattern: RegExp): string | undefined =>
    maxBy(
      [...groupBy(text.match(pattern) ?? [], (part) => part).values()].filter(({ length }) => length > 1),
      ({ length }) => length,
    )?.[0];
  return recurring(WORD) ?? recurring(/\p{L}/gu);
}
