import { expect } from '@playwright/test';
import { CoverageTracker } from '../../replayer/plan/coverage-tracker.ts';
import { stages } from '../../replayer/plan/plan.ts';
import { amongSeveral } from '../../replayer/plan/records.ts';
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

  // A stopped run goes on by the number of its stage, although the model may have grown.
  const stagesFor = (events) => {
    const grown = () => ({ ...model, events: model.events.slice(0, events), groups: [] });
    return [...stages({ model: grown, tracker: new CoverageTracker(), length: 10, config: { seed: 1, fields: {} } })]
      .length;
  };
  expect([stagesFor(3), stagesFor(20)]).toEqual([stagesFor(10), stagesFor(10)]);

  const [{ id }] = model.events;
  expect(adequacy({ rows: [[id.toUpperCase()]] }, { model }).events.covered).toBe(1);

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

const TASKS = `<form onsubmit="event.preventDefault(); tasks.push({ text: task.value }); task.value = ''; show()">
  <input aria-label="Task" id="task"></form><ul id="list"></ul>
  <button id="sweep" onclick="tasks = tasks.filter(({ done }) => !done && !(FAULTY && SWEEPS_ALL)); show()">Sweep</button>
  <script>let tasks = JSON.parse(localStorage.tasks ?? '[]');
  function show(stored = tasks) {
    localStorage.tasks = JSON.stringify(stored);
    sweep.hidden = !tasks.some(({ done }) => done);
    list.innerHTML = tasks.map(({ text, done }, n) => '<li><input type="checkbox" onchange="tasks[' + n + '].done ^= 1; show()"' +
      (done ? ' checked>' : '>') + text + '<button onclick="drop(' + n + ')">Drop</button></li>').join('');
  }
  function drop(n) {
    const stored = tasks.toSpliced(FAULTY && !SWEEPS_ALL ? 0 : n, 1);
    tasks.splice(n, 1);
    show(stored);
  }
  show()</script>`;

for (const [fault, sweepsAll, last] of [
  ['takes more records than the ticked one', true, 'click button "Sweep"'],
  ['drops the wrong record from storage', false, 'reload'],
]) {
  test(`the tests among records find a fault that ${fault}`, async ({ ripped, compare }) => {
    const html = TASKS.replaceAll('SWEEPS_ALL', sweepsAll);
    const { findings } = await compare(html, { suite: { rows: amongSeveral(await ripped(html)) } });
    expect(findings.map(({ steps }) => steps.at(-1).label)).toEqual([last]);
  });
}
