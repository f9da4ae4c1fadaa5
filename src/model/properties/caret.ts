import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';
import type { Caret } from './shared/screen.ts';

const [AT_END, ALL] = ['at the end', 'all selected'];

/** The caret or the selection in the field that has the focus. */
export const caret: PropertyDefinition = {
  aspect: 'screen',
  read(screen) {
    const [field, where] = screen.caret() ?? [];
    return field && where ? [[field, inWords(where)]] : [];
  },
  compare: {
    byDefault: true,
    rank: 'screen',
    isCosmetic: false,
    // A field with no caret lacks the focus or a text, which is said already.
    differs: (golden, candidate) => golden !== '' && candidate !== '',
  },
  mask: 'whole',
  describe: AS_VALUES,
  assert({ text }) {
    const [start, end = start] = text.match(/\d+/g) ?? [];
    const wanted =
      { [AT_END]: /^(\d+)-\1 of \1$/, [ALL]: /^0-(\d+) of \1$/ }[text] ?? new RegExp(`^${start}-${end} of`);
    return [{ probe: ['selectedRange'], call: ['toMatch', wanted] }];
  },
};

/** The end has no number, so that a text whose length varies raises nothing. */
function inWords({ start, end, length }: Caret): string {
  if (start === end) return end === length ? AT_END : `at ${start}`;
  return end - start === length ? ALL : `${start} to ${end} selected`;
}
