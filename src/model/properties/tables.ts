import type { PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

const [ROWS, CELLS] = ['tr', 'td, th'];

/** The size of the tables in a rich text. Their cells begin empty, so no text tells of them. */
export const tables: PropertyDefinition = {
  aspect: 'state',
  read({ control }, page) {
    if (!page.isEditingHost(control)) return undefined;
    const [rows, cells] = [ROWS, CELLS].map((selector) => control.querySelectorAll(selector).length);
    return rows ? `${cells} ${cells === 1 ? 'cell' : 'cells'} in ${rows} ${rows === 1 ? 'row' : 'rows'}` : undefined;
  },
  compare: { byDefault: true, rank: 'content', isCosmetic: false },
  mask: 'whole',
  describe: AS_VALUES,
  assert({ text }) {
    const [cells = 0, rows = 0] = text.match(/\d+/g)?.map(Number) ?? [];
    return [
      { relative: CELLS, call: ['toHaveCount', cells] },
      { relative: ROWS, call: ['toHaveCount', rows] },
    ];
  },
};
