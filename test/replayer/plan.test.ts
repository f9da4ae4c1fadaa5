import { expect } from '@playwright/test';
import { adequacy, generate } from '../../src/index.ts';
import { test } from '../support/product.ts';
import { THIRTY_EVENTS } from '../support/thirty-events.mjs';

test('of thirty events, the triples of related ones are planned before the pairs of all', async ({ ripped }) => {
  const model = await ripped(THIRTY_EVENTS);
  expect(model.groups.map(({ name, events }) => [name, events.length])).toEqual(
    ['#alder', '#birch', '#cedar', '#elm', '#fir', '#hazel'].map((name) => [name, 5]),
  );
  const { rows } = generate(model);
  const early = adequacy({ rows: rows.slice(0, 125) }, { model, strength: 3 });
  expect(early['t-cover']).toMatchObject({ covered: 6 * 5 ** 3, total: 6 * 5 ** 3 });
  expect(adequacy({ rows }, { model })['t-star-cover'].missing).toEqual([]);

  const triples = generate(model, { criterion: 't-cover', strength: 3 });
  expect(adequacy(triples, { model, strength: 3 })['t-cover'].missing).toEqual([]);
  expect(adequacy(triples, { model })['t-cover'].missing).toEqual([]);
  expect(triples.rows).toHaveLength(6 * Math.ceil(5 ** 3 / 8) + Math.ceil(31 ** 2 / 9));
});

test('an event on a record is planned among several records, before any pair', async ({ ripped }) => {
  const model = await ripped(`<form onsubmit="event.preventDefault(); add()"><input aria-label="Task" id="task"></form>
    <ul id="list"></ul><script>function add() {
      list.insertAdjacentHTML('beforeend', '<li><input type="checkbox"><span></span></li>');
      list.lastChild.lastChild.textContent = task.value;
    }</script>`);
  const add = 'press Enter in textbox "Task"';
  expect(generate(model).rows[model.events.length]).toEqual([add, add, add, 'click checkbox in a row']);
});
