import { expect } from '@playwright/test';
import { LostRows } from '../../replayer/plan/lost-rows.ts';
import { Paths } from '../../ripper/explore/paths.ts';
import { check, diff, record, replay } from '../../src/index.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, menu, panel, text } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

test('the default plan finds a fault that needs three events in order, and shrinks it to those', async ({
  compare,
}) => {
  const app = ({ faulty }) => {
    let last = '';
    const press = (name) =>
      button(name, () => {
        last = (last + name).slice(-3);
      });
    return () => [
      ...['A', 'B', 'C'].map(press),
      text('out', faulty && last === 'BAC' ? 'wrong' : (last.at(-1) ?? '-')),
    ];
  };
  const { found, complete } = await compare(app, { criterion: undefined });
  expect(found).toEqual([
    ['click button "B"', 'click button "A"', 'click button "C"', 'text: expected "C", got "wrong"'],
  ]);
  expect(complete).toBe(true);
});

test('a renamed widget is reported once, and does not hide the fault behind it', async ({ compare }) => {
  const { found } = await compare((page) => panel({ [page.faulty ? 'Store' : 'Save']: () => page.faulty })(page));
  expect(found).toEqual([
    ['click button "Save"', 'text: expected "false", got "true"'],
    ['name of button: expected "Save", got "Store"'],
  ]);
});

test('changes that show on one widget after different events are separate findings, also in one test', async ({
  compare,
}) => {
  const app = (page) => {
    let n = 0;
    return panel({
      Add: ({ faulty }) => (n += faulty ? 2 : 1),
      Show: () => `Sum ${n}`,
      Save: ({ faulty }) => (faulty ? 'Stored' : 'Saved'),
      Pay: ({ faulty }) => (faulty ? 'Declined' : 'Paid'),
    })(page);
  };
  const { found, findings } = await compare(app, {
    criterion: undefined,
    suite: { rows: [['Add', 'Show', 'Save', 'Pay']] },
  });
  expect(found).toEqual([
    ['click button "Add"', 'text: expected "1", got "2"'],
    ['click button "Save"', 'text: expected "Saved", got "Stored"'],
    ['click button "Pay"', 'text: expected "Paid", got "Declined"'],
  ]);
  expect(findings[0].folded).toMatchObject([{ differences: [{ expected: 'Sum 1', actual: 'Sum 2' }] }]);
});

test('a diff of two recordings has the findings of a replay', async ({ simulate }) => {
  const app = ({ faulty }) => {
    let [n, sum] = [0, '-'];
    return () => [
      button('Add', () => (n += 1 + faulty)),
      text('count', n),
      button('Sum', () => (sum = n * 10)),
      text('sum', sum),
    ];
  };
  const [golden, faulty] = [simulate(app), simulate(app, true)];
  const suite = { rows: [['Add', 'Sum'], ['Sum']] };
  const { recording, model } = await record(golden, { ...UNHURRIED, suite });
  const findings = await diff(recording, (await record(faulty, { ...UNHURRIED, suite, model })).recording);
  expect(findings).toMatchObject([
    { summary: 'text: expected "1", got "2"', folded: [{ differences: [{ actual: '20' }] }] },
  ]);
  expect((await replay(faulty, recording, UNHURRIED)).findings).toEqual(findings);
});

test('two faults are two findings, with the same ids in another run', async ({ compare }) => {
  const app = ({ faulty }) => {
    let [a, b] = ['-', '-'];
    return () => [button('A', () => (a = faulty)), button('B', () => (b = faulty)), text('a', a), text('b', b)];
  };
  const ids = async (options) => (await compare(app, options)).findings.map(({ id }) => id).sort();
  const first = await ids({});
  expect(first).toHaveLength(2);
  expect(await ids({ criterion: 't-cover', seed: 5 })).toEqual(first);
});

test("a user's invariant is judged like a built-in oracle", async ({ compare }) => {
  const neverNegative = ({ state }) =>
    state
      .filter(({ text }) => text === '-1')
      .map(({ place }) => ({ kind: 'state', widget: 'stock', place, property: 'sign', actual: 'negative' }));
  const { findings } = await compare(panel({ Go: ({ faulty }) => 0 - faulty }), {
    oracles: [neverNegative],
    compare: { properties: ['name'] },
  });
  expect(findings).toMatchObject([{ differences: [{ widget: 'stock', actual: 'negative' }] }]);
});

test('numbers within the tolerance are no finding, and those beyond it are', async ({ compare }) => {
  const app = panel({ Go: ({ faulty }) => (faulty ? 'Sum 10.02' : 'Sum 10.01') });
  expect((await compare(app, { compare: { tolerance: { absolute: 0.02 } } })).found).toEqual([]);
  expect((await compare(app, { compare: { tolerance: { relative: 0.0001 } } })).found).toEqual([
    ['click button "Go"', 'text: expected "Sum 10.01", got "Sum 10.02"'],
  ]);
});

test("a user's oracle that throws, or gives no list, is named as the cause", async ({ compare }) => {
  const broken = () => JSON.parse('');
  const tardy = async () => [];
  await expect(compare(panel({ Go: () => '-' }), { oracles: [broken] })).rejects.toThrow(
    'The oracle broken threw "SyntaxError',
  );
  await expect(compare(panel({ Go: () => '-' }), { oracles: [tardy] })).rejects.toThrow(
    'The oracle tardy gave no differences',
  );
});

test('a crash that the golden build has too is listed apart; with one target it is the finding', async ({
  compare,
  simulate,
}) => {
  const app = panel({
    Go: () => {
      throw new Error('old');
    },
  });
  expect(await compare(app)).toMatchObject({ findings: [], alreadyThere: [{ summary: 'exception: Error: old' }] });
  const { result } = await check(simulate(app), undefined, { ...UNHURRIED, criterion: 'events' });
  expect(result.findings).toMatchObject([{ kind: 'crash', steps: [{ label: 'click button "Go"' }] }]);
});

test('the first events are tested in a walk while the rip goes on', async ({ simulate }) => {
  const app = ({ faulty }) => {
    let [a, b, more] = ['-', '-', false];
    return () => [
      button('A', () => (a = 1)),
      button('B', () => (b = faulty)),
      button('More', () => (more = true)),
      more && button('C', () => (a = 2)),
      text('a', a),
      text('b', b),
    ];
  };
  const seen = [];
  const { result, recording } = await check(simulate(app), simulate(app, true), {
    ...UNHURRIED,
    length: 2,
    onProgress: (progress) => seen.push(progress),
  });
  expect(recording.tests[0].row.slice(0, 2)).toEqual(['click button "A"', 'click button "B"']);
  expect(seen.find(({ findings }) => findings.length > 0)).toMatchObject({ stage: 'rip', queued: 1 });
  expect(result).toMatchObject({ findings: [{ steps: [{ label: 'click button "B"' }] }], complete: true });
});

test('a flake hides no fault later in its test', async ({ simulate }) => {
  let calls = 0;
  const app = ({ faulty }) => {
    let [saved, sum] = ['-', '-'];
    return () => [
      button('save', () => (saved = faulty && calls++ === 0 ? 'Saving' : 'Saved')),
      text('saved', saved),
      button('sum', () => (sum = faulty ? 'NaN' : '59')),
      text('total', sum),
    ];
  };
  const { recording } = await record(simulate(app), { ...UNHURRIED, suite: { rows: [['save', 'sum']] } });
  expect(await replay(simulate(app, true), recording, UNHURRIED)).toMatchObject({
    findings: [{ summary: 'text: expected "59", got "NaN"' }],
    flaky: [{ summary: 'text: expected "Saved", got "Saving"' }],
  });
});

test('a finding is confirmed on new runs, and one that fails the last of them is flaky', async ({ compare }) => {
  const wrongFor = (times) => {
    let calls = 0;
    return compare(panel({ Ask: ({ faulty }) => (faulty && calls++ < times ? 'busy' : 'fine') }));
  };
  // It is seen, seen again before shrinking, and confirmed three times.
  expect(await wrongFor(5)).toMatchObject({ found: [['click button "Ask"', expect.any(String)]], flaky: [] });
  expect(await wrongFor(4)).toMatchObject({ found: [], flaky: [{ summary: 'text: expected "fine", got "busy"' }] });
});

test('a loop that hangs the page, and crashes it when given longer, is one finding', async ({ compare }) => {
  let calls = 0;
  const [hang, crash] = ['hang', 'page crash'].map((kind) => ({ kind, message: `A ${kind}` }));
  const Fill = ({ faulty }) => {
    if (faulty) throw calls++ % 2 === 0 ? hang : crash;
    return '-';
  };
  const { findings, flaky } = await compare(panel({ Fill }));
  expect({ findings, flaky }).toMatchObject({ findings: [{ kind: 'crash' }], flaky: [] });
});

test('an exception that does not come again is flaky, since either build may have had it', async ({ compare }) => {
  let calls = 0;
  const { found, flaky } = await compare(
    panel({
      Go: ({ faulty }) => {
        if (faulty && calls++ === 0) throw new Error('rare');
        return '-';
      },
    }),
  );
  expect({ found, flaky }).toMatchObject({ found: [], flaky: [{ summary: expect.stringContaining('Error: rare') }] });
});

test('a long test shrinks to the steps that the fault needs, with those that open their menu', async ({ compare }) => {
  const app = ({ faulty }) => {
    let [isOpen, copied, count, out] = [false, false, 0, '-'];
    const item = (name, perform) =>
      button(name, () => {
        isOpen = false;
        perform();
      });
    return () => [
      button('Count', () => count++),
      button('Edit', () => (isOpen = true)),
      ...menu(
        isOpen
          ? [item('Copy', () => (copied = true)), item('Paste', () => (out = copied && !faulty ? 'Text' : 'Empty'))]
          : [],
      ),
      text('count', count),
      text('out', out),
    ];
  };
  const rows = [['Count', 'Paste', 'Count', 'Copy', 'Count', 'Count', 'Copy', 'Count', 'Paste', 'Count']];
  const { found } = await compare(app, { criterion: undefined, suite: { rows } });
  expect(found).toEqual([
    [
      ...['Edit', 'Copy', 'Edit', 'Paste'].map((name) => `click button "${name}"`),
      'text: expected "Text", got "Empty"',
    ],
  ]);
});

test('a fault that needs the last step of an earlier one is a finding of its own', async ({ compare }) => {
  const app = ({ faulty }) => {
    let [note, posted, state] = ['', undefined, 'open'];
    return () =>
      posted === undefined
        ? [
            button('Write', () => (note = 'words')),
            button('Post', () => (posted = faulty ? '' : note)),
            text('draft', note),
          ]
        : [text('posted', posted), button('Close', () => (state = faulty ? 'open' : 'closed')), text('state', state)];
  };
  const { findings } = await compare(app, { suite: { rows: [['Write', 'Post', 'Close']] } });
  expect(findings.map(({ steps }) => steps.map(({ label }) => /"(.*)"/.exec(label)[1]))).toEqual([
    ['Write', 'Post'],
    ['Post', 'Close'],
  ]);
});

test('a name that a step failed to change is a fault, and what follows from it is folded in', async ({ compare }) => {
  const app = ({ faulty }) => {
    let [isStarred, isListOpen] = [false, false];
    const inPlace = ({ widget, actions }) => ({ widget: { ...widget, place: '#star' }, actions });
    return () => [
      inPlace(button(isStarred ? 'Unstar' : 'Star', () => (isStarred = faulty || !isStarred))),
      button('Fans', () => (isListOpen = true)),
      ...(isListOpen ? [text('fans', isStarred ? '1 fan' : '0 fans')] : []),
    ];
  };
  const { findings } = await compare(app, { suite: { rows: [['Star', 'Unstar', 'Fans']] } });
  expect(findings.map(({ summary, folded }) => [summary, folded.length])).toEqual([
    ['name of button: expected "Star", got "Unstar"', 1],
  ]);
});

test('a form whose field the candidate lacks is planned again only once', () => {
  const stepsOf = (events) => events.map((event) => ({ event }));
  const lost = new LostRows();
  const note = (events, ran) => {
    const test = { steps: stepsOf(events), ran };
    lost.note([test], new Map([[test, { steps: [], ran: [] }]]), new Paths());
    return lost.take();
  };
  expect(note(['Name', 'Save', 'Help'], ['Name', 'Save', 'Help'])).toEqual([['Save', 'Help'], ['Name']]);
  expect(note(['Name', 'Save', 'Help'], ['Save', 'Help'])).toEqual([]);
});
