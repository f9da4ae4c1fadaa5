import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { counterparts, undrawnFringes } from '../../oracles/index.ts';
import { button, compared, QUICK, text } from './states.ts';

const RUNS = { ...QUICK, numRuns: 100 };

const handle = { id: 'box', place: 'span', role: 'box', plain: true };

/** One cell tells the rows apart. The others repeat, and every second row is gray. */
function rowOf(n, nameAt) {
  const cells = [button('Open'), text(`Shelf ${'ABC'[n % 3]}`), text(n % 4 ? 'Sold' : 'Kept')];
  const row = cells.toSpliced(nameAt, 0, text(`Part ${n}`));
  return [...row.map((cell, at) => ({ ...cell, place: `td[${at}]`, colour: n % 2 ? 'gray' : 'black' })), handle];
}

function drawn([from, to], nameAt, lost = -1) {
  const rows = Array.from({ length: to - from }, (_, offset) => from + offset).filter((n) => n !== lost);
  const widgets = rows.flatMap((n) => rowOf(n, nameAt));
  const marked = widgets
    .with(0, { ...widgets[0], scroll: 'drawn first, with room for many more' })
    .with(-2, { ...widgets.at(-2), scroll: 'drawn last, with room for many more' });
  return [button('Add'), ...marked, button('Next')];
}

/** Each has the rows 20 to 29. */
const windows = fc.tuple(fc.integer({ min: 12, max: 20 }), fc.integer({ min: 30, max: 38 }));
const lists = fc.tuple(windows, windows, fc.nat(3));

test('two windows on one list do not differ', () => {
  fc.assert(
    fc.property(lists, ([one, other, nameAt]) => {
      expect(compared(drawn(one, nameAt), drawn(other, nameAt))).toEqual([]);
    }),
    RUNS,
  );
});

test('a row that is lost within both windows is missing', () => {
  fc.assert(
    fc.property(lists, fc.integer({ min: 22, max: 27 }), ([one, other, nameAt], lost) => {
      const differences = compared(drawn(one, nameAt), drawn(other, nameAt, lost));
      expect(differences.map(([widget]) => widget)).toContain(`text "Part ${lost}"`);
    }),
    RUNS,
  );
});

test('a step finds its widget in the same row, or learns that the row may not be drawn', () => {
  const ROW = 5;
  fc.assert(
    fc.property(lists, ([one, other, nameAt]) => {
      const [golden, candidate] = [drawn(one, nameAt), drawn(other, nameAt)];
      const twins = counterparts(golden, candidate);
      const { inGolden } = undrawnFringes(golden, candidate, twins);
      for (let index = 1; index < golden.length - 1; index++)
        if (!inGolden.has(index)) expect(twins[index]).toBe(index + ROW * (one[0] - other[0]));
    }),
    RUNS,
  );
});
