import { expect } from '@playwright/test';
import { check, diff, record, replay } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';

const go = (script) => `<button onclick="${script}">Go</button><p id="out">-</p>`;

const SEEN: Record<string, [html: string, summary: RegExp]> = {
  'a colour': [
    go(`out.style.color = FAULTY ? 'blue' : 'red'`),
    /^colour of text "-": expected "rgb\(255, 0, 0\)", got "rgb\(0, 0, 255\)"/,
  ],
  'a link target': [
    `<a id="a" href="/">Home</a>${go(`a.href = FAULTY ? '/b' : '/a'`)}`,
    /url of link "Home": expected "\/a", got "\/b"/,
  ],
  'canvas pixels': [
    `<canvas id="c"></canvas>${go(`c.getContext('2d').fillRect(0, 0, 9 + FAULTY, 9)`)}`,
    /^picture of canvas/,
  ],
  'a download': [
    go(`Object.assign(document.createElement('a'), { href: 'data:,' + FAULTY, download: 'a.txt' }).click()`),
    /download "a.txt": expected "false", got "true"/,
  ],
  "a native dialog's text": [go('alert(FAULTY)'), /native dialog "alert": expected "false", got "true"/],
  'a brief message': [go(`out.textContent = FAULTY; setTimeout(() => (out.textContent = '-'), 500)`), /brief message/],
  "a request's body": [
    go(`fetch('/save', { method: 'POST', body: FAULTY })`),
    /request "POST \/save": expected "false", got "true"/,
  ],
  'an exception in a timer': [
    go(`setTimeout(() => { if (FAULTY) throw new Error('late') }, 200)`),
    /^exception: Error: late/,
  ],
  'an unhandled rejection': [go(`FAULTY && Promise.reject(new Error('lost'))`), /^exception: Error: lost/],
  'a server error': [go(`fetch('/status')`), /^server error: 503 for GET \/status/],
  'a hang': [go('while (FAULTY);'), /^hang/],
};

for (const [kind, [html, summary]] of Object.entries(SEEN)) {
  test(`sees ${kind}`, async ({ compare }) => {
    const { found } = await compare(
      html,
      {},
      { '/status': (response, _, faulty) => response.writeHead(faulty ? 503 : 200).end() },
    );
    expect(found).toEqual([['click button "Go"', expect.stringMatching(summary)]]);
  });
}

test('the default plan finds a fault that needs three events in order, and shrinks it to those', async ({
  compare,
}) => {
  const { found, complete } = await compare(
    `<p onclick="last = (last + event.target.textContent).slice(-3); out.textContent = FAULTY && last === 'BAC' ? 'wrong' : last.at(-1)">
      <button>A</button><button>B</button><button>C</button></p><p id="out">-</p><script>last = ''</script>`,
    { criterion: undefined },
  );
  expect(found).toEqual([
    ['click button "B"', 'click button "A"', 'click button "C"', 'text: expected "C", got "wrong"'],
  ]);
  expect(complete).toBe(true);
});

test('a renamed widget is reported once, and does not hide the fault behind it', async ({ compare }) => {
  const { found } = await compare(
    `<button id="b" onclick="out.textContent = FAULTY">Save</button><p id="out">-</p><script>if (FAULTY) b.textContent = 'Store'</script>`,
  );
  expect(found).toEqual([
    [expect.stringContaining('expected "Save", got "Store"')],
    ['click button "Save"', 'text: expected "false", got "true"'],
  ]);
});

test('changes that show on one widget after different events are separate findings, also in one test', async ({
  compare,
}) => {
  const says = (name, old, now) => `<button onclick="out.textContent = FAULTY ? ${now} : ${old}">${name}</button>`;
  const html = `${says('Add', '(n += 1)', '(n += 2)')}${says('Show', "'Sum ' + n", "'Sum ' + n")}
    ${says('Save', "'Saved'", "'Stored'")}${says('Pay', "'Paid'", "'Declined'")}<p id="out">-</p><script>n = 0</script>`;
  const { found, findings } = await compare(html, {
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

test('a diff of two recordings has the findings of a replay', async ({ serve }) => {
  const html = `<button onclick="count.textContent = n += 1 + FAULTY">Add</button><p id="count">0</p>
    <button onclick="sum.textContent = n * 10">Sum</button><p id="sum">-</p><script>n = 0</script>`;
  const [golden, faulty] = [await serve(html), await serve(html, {}, true)];
  const suite = { rows: [['Add', 'Sum'], ['Sum']] };
  const { recording, model } = await record(golden.url, { ...UNHURRIED, suite });
  const findings = await diff(recording, (await record(faulty.url, { ...UNHURRIED, suite, model })).recording);
  expect(findings).toMatchObject([
    { summary: 'text: expected "1", got "2"', folded: [{ differences: [{ actual: '20' }] }] },
  ]);
  expect((await replay(faulty.url, recording, UNHURRIED)).findings).toEqual(findings);
});

test('a button that ends the account is not pressed for the link that stood in its place', async ({ compare }) => {
  const { findings, requests } = await compare(
    `<p id="out">-</p><script>document.write(FAULTY ? '<button onclick="fetch(\\'/go\\')">Delete my account</button>' : '<a href="#help">Help</a>')</script>`,
  );
  expect(findings).toMatchObject([{ steps: [], folded: [{ differences: [{ kind: 'unreachable' }] }] }]);
  expect(requests).not.toContain('GET /go');
});

test('a step that the candidate cannot take is a finding', async ({ compare }) => {
  const { findings } = await compare(
    `${go('out.textContent = 1')}<script>if (FAULTY) document.querySelector('button').inert = true</script>`,
  );
  expect(findings).toMatchObject([{ kind: 'unreachable', summary: 'cannot click button "Go": it is covered' }]);
});

test('two faults are two findings, with the same ids in another run', async ({ compare }) => {
  const html = `<button onclick="a.textContent = FAULTY">A</button><button onclick="b.textContent = FAULTY">B</button><p id="a">-</p><p id="b">-</p>`;
  const ids = async (options) => (await compare(html, options)).findings.map(({ id }) => id).sort();
  const first = await ids({});
  expect(first).toHaveLength(2);
  expect(await ids({ criterion: 't-cover', seed: 5 })).toEqual(first);
});

test('a crash that the golden build has too is listed apart; with one target it is the finding', async ({
  compare,
  serve,
}) => {
  const html = go(`throw new Error('old')`);
  expect(await compare(html)).toMatchObject({ findings: [], alreadyThere: [{ summary: 'exception: Error: old' }] });
  const { result } = await check((await serve(html)).url, undefined, { ...UNHURRIED, criterion: 'events' });
  expect(result.findings).toMatchObject([{ kind: 'crash', steps: [{ label: 'click button "Go"' }] }]);
});

test("a user's invariant is judged like a built-in oracle", async ({ compare }) => {
  const neverNegative = ({ state }) =>
    state
      .filter(({ text }) => text === '-1')
      .map(({ place }) => ({ kind: 'state', widget: 'stock', place, property: 'sign', actual: 'negative' }));
  const { findings } = await compare(go('out.textContent = 0 - FAULTY'), {
    oracles: [neverNegative],
    compare: { properties: ['name'] },
  });
  expect(findings).toMatchObject([{ differences: [{ widget: 'stock', actual: 'negative' }] }]);
});

test('layout boxes are compared only on request, and an ignored region never', async ({ compare }) => {
  const html = `<aside>FAULTY</aside>${go(`out.style.marginLeft = FAULTY ? '50px' : ''`)}`;
  expect((await compare(html, { compare: { ignoreRegions: ['aside'] } })).found).toEqual([]);
  const { found } = await compare(html, { compare: { ignoreRegions: ['aside'], properties: ['box'] } });
  expect(found).toEqual([['click button "Go"', expect.stringMatching(/^box of/)]]);
});

test('numbers within the tolerance are no finding, and those beyond it are', async ({ compare }) => {
  const html = go(`out.textContent = FAULTY ? 'Sum 10.02' : 'Sum 10.01'`);
  expect((await compare(html, { compare: { tolerance: { absolute: 0.02 } } })).found).toEqual([]);
  expect((await compare(html, { compare: { tolerance: { relative: 0.0001 } } })).found).toEqual([
    ['click button "Go"', 'text: expected "Sum 10.01", got "Sum 10.02"'],
  ]);
});

test("a user's oracle that throws, or gives no list, is named as the cause", async ({ compare }) => {
  const broken = () => JSON.parse('');
  const tardy = async () => [];
  await expect(compare(go(''), { oracles: [broken] })).rejects.toThrow('The oracle broken threw "SyntaxError');
  await expect(compare(go(''), { oracles: [tardy] })).rejects.toThrow('The oracle tardy gave no differences');
});

test('the first events are tested in a long row while the rip goes on', async ({ serve }) => {
  const html = `<button onclick="a.textContent = 1">A</button><button onclick="b.textContent = FAULTY">B</button>
    <button onclick="c.hidden = false">More</button><button id="c" hidden onclick="a.textContent = 2">C</button><p id="a">-</p><p id="b">-</p>`;
  const [golden, faulty] = [await serve(html), await serve(html, {}, true)];
  const seen = [];
  const { result, recording } = await check(golden.url, faulty.url, {
    ...UNHURRIED,
    length: 2,
    onProgress: (progress) => seen.push(progress),
  });
  expect(recording.tests[0].row.slice(0, 2)).toEqual(['click button "A"', 'click button "B"']);
  expect(seen.find(({ findings }) => findings.length > 0)).toMatchObject({ stage: 'rip', queued: 1 });
  expect(result).toMatchObject({ findings: [{ steps: [{ label: 'click button "B"' }] }], complete: true });
});
