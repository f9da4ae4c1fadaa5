import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { outputOf } from '../../oracles/checks/labelled.ts';
import { asPageWouldWrite } from '../../oracles/text/expectation.ts';
import { valueRows } from '../../replayer/plan/inputs/page-rows.ts';
import { GivenValues } from '../../src/config/given-values.ts';
import { loadConfig } from '../../src/config/load.ts';
import { assignment, assignmentIn } from '../../src/model/fields.ts';
import { write } from '../cli/run.ts';

test('any text of any field stands in a row, and an event alone is no assignment', () => {
  const names = fc.string({ unit: fc.constantFrom('a', ' := ', '"', '\\', '\n', '=') });
  fc.assert(
    fc.property(names, names, (name, text) => {
      const [event, block] = [`type into textbox ${JSON.stringify(name)}`, JSON.stringify(text)];
      expect([assignmentIn(assignment(event, block)), assignmentIn(event)]).toEqual([{ event, block }, undefined]);
    }),
    { seed: 1 },
  );
});

test('every block is sent, every two valid ones meet, and no two invalid ones do', () => {
  const sizes = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(2)), { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(sizes, (fields) => {
      const listed = (prefix, length) => Array.from({ length }, (_, n) => `${prefix} ${n}`);
      const common = { window: '/', form: 'f', kind: 'system', path: [], changes: [] };
      const events = fields.map(([valid, invalid], n) => ({
        ...common,
        id: `field${n}`,
        widget: `field${n}`,
        gesture: 'type',
        input: { field: `field${n}`, blocks: listed('good', valid), invalid: listed('bad', invalid) },
      }));
      const rows = valueRows(
        { events: [...events, { ...common, id: 'send', gesture: 'click', submits: true }] },
        {},
        1,
      );
      const sent = rows.flatMap((row) => row.join().split(/,send,?/)).map((items) => items.split(','));
      const itemsOf = (list) => events.map(({ id, input }) => input[list].map((block) => assignment(id, block)));
      for (const item of itemsOf('invalid').flat())
        expect(sent.filter((some) => some.includes(item))).toEqual([[item]]);
      for (const [n, firsts] of itemsOf('blocks').entries())
        for (const first of firsts)
          for (const second of itemsOf('blocks')
            .slice(n + 1)
            .flat())
            expect(sent.some((some) => some.includes(first) && some.includes(second))).toBe(true);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a date is counted from today, and a month ends where the calendar does', () => {
  const given = new GivenValues({}, '2024-01-31');
  const blocks = ['today', 'Today+30 days', 'today - 2 weeks', 'today + 1 month', 'today - 18 years', 'todays'];
  expect(blocks.map((block) => given.typed(block))).toEqual([
    '2024-01-31',
    '2024-03-01',
    '2024-01-17',
    '2024-02-29',
    '2006-01-31',
    'todays',
  ]);
});

test("the config's values stay text", async () => {
  await write('guirip.yaml', 'seed: 2\nfields:\n  Agent: [007, 1.50, no]\n  Code: { invalid: null }');
  expect(await loadConfig(test.info().outputPath('guirip.yaml'))).toMatchObject({
    seed: 2,
    fields: { Agent: { blocks: ['007', '1.50', 'no'] }, Code: { invalid: ['null'] } },
  });
});

test('an output is found by its name, its label or its id, and a field of that name is passed over', () => {
  const text = (words, id = 'text') => ({ id, role: 'text', text: words });
  const state = [
    ...[text('Rate'), { id: 'a', role: 'combobox', name: 'Rate', value: 'Fixed' }],
    ...[text('Rate:'), text('6%'), text('Total (EUR): 12'), text('7', 'text [late-fee]')],
    { id: 'b', role: 'textbox', name: 'Tax', value: '3' },
  ];
  const shown = ['rate', 'Total', 'Late fee', 'Tax', 'Other'].map((label) => outputOf(state, label, ['Rate'])?.text);
  expect(shown).toEqual(['6%', '12', '7', '3', undefined]);
});

test('an expected number is told as the page would write it', () => {
  expect([
    asPageWouldWrite(1199.101, '$1,199.09', 'en-US'),
    asPageWouldWrite(1234.5, '1.234,00 €', 'de-DE'),
    asPageWouldWrite(6.504, '6.50%', 'en-US'),
    asPageWouldWrite('Approved', 'Declined', 'en-US'),
  ]).toEqual(['$1,199.10', '1.234,50 €', '6.504', 'Approved']);
});
