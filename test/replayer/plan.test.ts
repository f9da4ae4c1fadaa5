import { expect } from '@playwright/test';
import { takeWhile } from 'es-toolkit/array';
import { DEFAULT_PLAN } from '../../replayer/plan/default-plan.ts';
import { fixedRows, rowsOf, takingTurns } from '../../replayer/plan/strategy.ts';
import { SuiteRecorder } from '../../replayer/record/suite-recorder.ts';
import { Explorer } from '../../ripper/explore/explorer.ts';
import { ModelBuilder } from '../../ripper/explore/model-builder.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { measureCriterion } from '../../src/criteria/index.ts';
import { adequacy, generate, rip } from '../../src/index.ts';
import { Budget } from '../../src/model/budget.ts';
import { assignmentIn } from '../../src/model/fields.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, form, row, text } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

const PANELS = ['alder', 'birch', 'cedar', 'elm', 'fir', 'hazel'];

/** Six panels have five buttons each, which do not stand together. */
function thirtyEvents() {
  const lines = Object.fromEntries(PANELS.map((name) => [name, `${name}: `]));
  const buttons = ['Add', 'Cut', 'Mix', 'Pad', 'Tag'].flatMap((verb) =>
    PANELS.map((name) => button(`${verb} ${name}`, () => (lines[name] += verb[0]))),
  );
  return () => [...buttons, ...PANELS.map((name) => text(name, lines[name]))];
}

const UP_TO_ALL_PAIRS = takeWhile(DEFAULT_PLAN, ({ name }) => name !== 'all-pairs');
const rowsFor = (model, plan) => rowsOf(plan, { model: () => model, length: 10, config: parseConfig({}) });

test('of thirty events, the triples of related ones are planned before the pairs of all', async ({ simulate }) => {
  const model = await rip(simulate(thirtyEvents), UNHURRIED);
  expect(model.groups.map(({ name, events }) => [name, events.length])).toEqual(
    ['#alder', '#birch', '#cedar', '#elm', '#fir', '#hazel'].map((name) => [name, 5]),
  );
  const { rows } = generate(model);
  const beforeAllPairs = rowsFor(model, UP_TO_ALL_PAIRS);
  const acrossGroups = Math.ceil((2 * 31) / 10);
  expect(beforeAllPairs.length - acrossGroups).toBeLessThan(135);
  const early = adequacy({ rows: rows.slice(0, beforeAllPairs.length) }, { model, strength: 3 });
  expect(early['t-cover']).toMatchObject({ covered: 6 * 5 ** 3, total: 6 * 5 ** 3 });
  expect(adequacy({ rows }, { model })['t-star-cover'].missing).toEqual([]);

  const [{ id }] = model.events;
  expect(adequacy({ rows: [[id.toUpperCase()]] }, { model }).events.covered).toBe(1);

  const triples = generate(model, { criterion: 't-cover', strength: 3 });
  expect(adequacy(triples, { model, strength: 3 })['t-cover'].missing).toEqual([]);
  expect(adequacy(triples, { model })['t-cover'].missing).toEqual([]);
  expect(triples.rows).toHaveLength(6 * Math.ceil(5 ** 3 / 8) + Math.ceil(31 ** 2 / 9));
});

test('events of different groups are combined from the start, along the edges of the graph', async ({ simulate }) => {
  const model = await rip(simulate(thirtyEvents), UNHURRIED);
  const context = DEFAULT_PLAN.filter(({ name }) => name === 'context');
  const groupsIn = (row) => model.groups.filter(({ events }) => row.some((id) => events.includes(id))).length;
  const [inGroup, across] = rowsFor(model, context);
  expect([groupsIn(inGroup), groupsIn(across) > 2]).toEqual([1, true]);

  const ids = model.events.map(({ id }) => id);
  const next = (id) => ids[(ids.indexOf(id) + 1) % ids.length];
  const ring = { ...model, events: model.events.map((event) => ({ ...event, follows: [next(event.id)] })) };
  const [, walk] = rowsFor(ring, context);
  expect(walk.slice(1)).toEqual(walk.slice(0, -1).map(next));
});

test('where the triples of all groups outnumber the pairs of the app, the pairs do not wait for them all', async ({
  simulate,
}) => {
  const ripped = await rip(simulate(thirtyEvents), UNHURRIED);
  const ids = ripped.groups.flatMap(({ events }) => events);
  // Each has 512 triples, and the app has 961 pairs.
  const groups = [0, 8, 16].map((start) => ({ name: `from ${start}`, events: ids.slice(start, start + 8) }));
  const model = { ...ripped, groups };
  const wholeIn = (rows) =>
    groups.map(({ events }) => {
      const { covered, total } = measureCriterion(events, rows, { criterion: 't-cover', strength: 3, length: 10 });
      return covered === total;
    });
  expect(wholeIn(rowsFor(model, UP_TO_ALL_PAIRS))).toEqual([true, false, false]);
  expect(wholeIn(rowsFor(model, DEFAULT_PLAN))).toEqual([true, true, true]);
});

test('no two strategies have one name', () => {
  const names = [...DEFAULT_PLAN.map(({ name }) => name), 'written', 'tables', 'suite'];
  expect(new Set(names).size).toBe(names.length);
});

/** Each sequence of presses shows a widget of its own, so random walks go on reaching new states. */
function endlessStates() {
  let pressed = '';
  return () => [
    ...['Add', 'Drop', 'Mark'].map((name) => button(name, () => (pressed += name[0]))),
    text(`after ${pressed}`, 'Done'),
  ];
}

/** Rips the app. Each call of the result records a plan from where an earlier call stopped, for so many batches. */
async function recorderOf(target) {
  const config = parseConfig({});
  const ripContext = {
    runner: new Workers({ config }),
    build: await openBuild(target),
    modelBuilder: new ModelBuilder(config),
  };
  const explorer = new Explorer(ripContext);
  await explorer.begin();
  await explorer.explore(Budget.of(undefined));
  return async (plan, earlier, batches = Number.POSITIVE_INFINITY) => {
    const recorder = new SuiteRecorder(explorer, Budget.of(undefined));
    if (earlier) recorder.resume(JSON.parse(JSON.stringify(earlier.position)));
    recorder.enter(earlier?.tests ?? []);
    let done = 0;
    for await (const _ of recorder.record(plan)) if (++done === batches) break;
    return { position: recorder.bookmark(), tests: recorder.tests, rows: recorder.tests.map(({ row }) => row), done };
  };
}

test('the default plan gives the same tests wherever it is stopped and resumed', async ({ simulate }) => {
  const run = await recorderOf(simulate(endlessStates));
  const whole = await run(DEFAULT_PLAN);
  const positions = [];
  for (let batches = 1; batches <= whole.done; batches++) {
    const stopped = await run(DEFAULT_PLAN, undefined, batches);
    positions.push(stopped.position);
    expect((await run(DEFAULT_PLAN, stopped)).rows).toEqual(whole.rows);
  }
  expect(positions.filter(({ testsBefore }) => testsBefore.length > 1).map(({ strategy }) => strategy)).toContain(
    'new-states',
  );
});

test('a quick repair goes back as far along the enabling events as they were undone', async ({ simulate }) => {
  const run = await recorderOf(
    simulate(() => {
      let stage = 0;
      const step = (name, needs) => button(name, () => (stage = (needs + 1) % 3), { disabled: stage !== needs });
      return () => [step('Pack', 0), step('Pay', 1), step('Ship', 2), text('stage', stage)];
    }),
  );
  const [pack, pay, ship] = ['Pack', 'Pay', 'Ship'].map((name) => `click button "${name}"`);
  const { tests } = await run([takingTurns('quick', [fixedRows('twice', [[ship, ship]])])]);
  expect(tests[0].steps.map(({ event }) => event)).toEqual([pack, pay, ship, pack, pay, ship]);
});

test('a quick repair runs an enabling event although the one after it is possible', async ({ simulate }) => {
  const run = await recorderOf(
    simulate(() => {
      let [deleted, inTrash] = [0, 0];
      return () => [
        button('Delete', () => deleted++),
        button('Show trash', () => (inTrash = deleted)),
        inTrash > 0 && button('Restore', () => ([deleted, inTrash] = [0, 0])),
        text('deleted', deleted),
      ];
    }),
  );
  const restore = 'click button "Restore"';
  const { tests } = await run([takingTurns('quick', [fixedRows('twice', [[restore, restore]])])]);
  expect(tests[0].ran).toEqual([restore, restore]);
});

test('a strategy hears its tests, and is resumed by its name although those before it have changed', async ({
  simulate,
}) => {
  const [add, drop] = ['click button "Add"', 'click button "Drop"'];
  const drops = (name) => fixedRows(name, [[drop]]);
  const doubling = {
    name: 'doubling',
    *propose() {
      const [first] = yield { rows: [[add]] };
      const [second] = yield { rows: [[...first.ran, ...first.ran]] };
      yield { rows: [[...second.ran, ...second.ran]] };
    },
  };
  const run = await recorderOf(simulate(endlessStates));
  const stopped = await run([drops('one'), doubling], undefined, 3);
  expect(stopped.position.strategy).toBe('doubling');
  for (const plan of [[doubling], [drops('two'), drops('one'), doubling]])
    expect((await run(plan, stopped)).rows).toEqual([[drop], [add], [add, add], [add, add, add, add]]);
});

const tasksApp =
  (sweepsAll) =>
  ({ faulty, storage }) => {
    let tasks = JSON.parse(storage.tasks ?? '[]');
    const values = {};
    const save = (stored = tasks) => {
      storage.tasks = JSON.stringify(stored);
    };
    const { textbox, submit } = form(values, () => {
      tasks.push({ label: values.Task });
      values.Task = '';
      save();
    });
    const sweep = () => {
      tasks = tasks.filter(({ done }) => !done && !(faulty && sweepsAll));
      save();
    };
    const drop = (n) => {
      save(tasks.toSpliced(faulty && !sweepsAll ? 0 : n, 1));
      tasks.splice(n, 1);
    };
    const toggle = (task) => {
      task.done = !task.done;
      save();
    };
    return () => [
      textbox('Task'),
      submit('Add'),
      ...tasks.flatMap((task, n) => row(task.label, task.done, () => toggle(task), [button('Drop', () => drop(n))])),
      tasks.some(({ done }) => done) && button('Sweep', sweep),
    ];
  };

for (const [fault, sweepsAll, last] of [
  ['takes more records than the ticked one', true, 'click button "Sweep"'],
  ['drops the wrong record from storage', false, 'reload'],
]) {
  test(`the search finds a fault that ${fault}`, async ({ compare }) => {
    const { findings } = await compare(tasksApp(sweepsAll), { criterion: undefined });
    expect(findings.map(({ steps }) => steps.at(-1).label)).toEqual([last]);
  });
}

/** Checks the app with the default plan's rows of values alone. */
const withValues = test.extend({
  sendValues: ({ simulate, compare }, use) =>
    use(async (app) => {
      const rows = generate(await rip(simulate(app), UNHURRIED)).rows.filter((row) => row.some(assignmentIn));
      const { findings } = await compare(app, { suite: { rows } });
      return { findings, found: findings.map(({ steps }) => steps.map(({ label }) => label)) };
    }),
});

withValues('a fault that needs two values is found, and shrinks to those', async ({ sendValues }) => {
  const { found } = await sendValues(({ faulty }) => {
    const values = {};
    let out = '-';
    const fields = form(values, () => {
      if (values.Count >= 1 && values.Count <= 5) out = faulty && values.Size === 'L' && values.Ship === 'Air' ? 9 : 5;
    });
    return () => [
      fields.select('Size', ['S', 'M', 'L']),
      fields.number('Count', 1, 5),
      ...fields.radios('Ship', ['Post', 'Air']),
      fields.checkbox('Gift'),
      fields.submit('Send'),
      text('out', out),
    ];
  });
  expect(found.map((steps) => steps.toSorted())).toEqual([
    ['click button "Send"', 'click radio "Air"', 'select "L" in combobox "Size"', 'type "3" into spinbutton "Count"'],
  ]);
});

withValues('a text is sent twice, as a duplicate', async ({ sendValues }) => {
  const { findings } = await sendValues(({ faulty }) => {
    const [values, tags] = [{ Tag: '' }, []];
    let out = '-';
    const { textbox, submit } = form(values, () => {
      out = !faulty && tags.includes(values.Tag) ? 'Taken' : 'Added';
      tags.push(values.Tag);
      values.Tag = '';
    });
    return () => [textbox('Tag'), submit('Send'), text('out', out)];
  });
  expect(findings.map(({ summary }) => summary)).toEqual(['text: expected "Taken", got "Added"']);
});
