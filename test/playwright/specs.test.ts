import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { guirip, write } from '../cli/run.ts';
import { playwright } from '../support/playwright.ts';
import { REACHABLE, SAY } from '../support/reachable.ts';
import { test } from '../support/site.ts';

test.describe.configure({ timeout: 300_000 });

/** `hit(n)` shows a word of its own in a paragraph of its own. */
const GESTURES = `<script>const hit = (id) => (document.getElementById(id).textContent = id + (FAULTY ? ' wrong' : ' right'))</script>
  ${'click double context typed key option drop pane dismissed inner reply shut upload'.replace(/\w+/g, '<output id="$&"></output><br>')}
  <button onclick="hit('click')">Go</button>
  <p ondblclick="hit('double')">Title</p>
  <p oncontextmenu="event.preventDefault(); hit('context')">File</p>
  <input aria-label="Word" onkeyup="value && hit('typed')">
  <script>addEventListener('keydown', ({ key }) => key === 'ArrowLeft' && hit('key'))</script>
  <select aria-label="Size" onchange="value === 'L' && hit('option')"><option>S<option>L</select>
  <p draggable="true">Letter</p><p ondragover="event.preventDefault()" ondrop="hit('drop')">Bin</p>
  <div role="region" aria-label="Terms" style="height: 30px; overflow: auto" onscroll="hit('pane')"><p style="height: 900px">Long</p></div>
  <button onclick="confirm('Sure?') || hit('dismissed')">Drop</button>
  <iframe height="40" srcdoc="<button onclick=parent.postMessage('inner','*')>Inner</button>"></iframe>
  <button onclick="window.open('/popup')">Open</button><script>onmessage = ({ data }) => hit(data)</script>
  <input type="file" accept="image/*" aria-label="Photo" onchange="createImageBitmap(files[0]).then(() => hit('upload'))">
  <div id="host"></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '<button onclick="hit(\\'shut\\')">Shut</button>'</script>`;

const POPUP = {
  '/popup': (response) =>
    response
      .setHeader('content-type', 'text/html')
      .end(`<button onclick="opener.postMessage('reply', '*')">Reply</button>`),
};

const HOSTILE = `it's \\\\ "\${1}" */ </script>`.replace('</', '<\\/');

const SYMPTOMS = `<script>const wrong = FAULTY</script>
  <button onclick="tick.checked = !wrong">Tick</button><input id="tick" type="checkbox" aria-label="Box" disabled>
  <button onclick="field.value = wrong ? 'b' : 'a'">Fill</button><input id="field" aria-label="Field" disabled>
  <button onclick="extra.hidden = wrong">Show</button><h2 id="extra" hidden>Extra</h2>
  <button onclick="setTimeout(() => (late.hidden = !wrong), 900)">Later</button><h3 id="late" hidden>Late</h3>
  <button onclick="paint.style.background = wrong ? 'red' : 'blue'">Paint</button><div id="paint"><p>Painted</p></div>
  <button onclick="fetch('/save', { method: 'POST', body: JSON.stringify({ n: wrong ? 2 : 1 }) })">Send</button>
  <button onclick="wrong && setTimeout(() => null.x, 50)">Throw</button>
  <button onclick="alert(wrong ? 'No' : 'Yes')">Tell</button>
  <button onclick="pad.getContext('2d').fillRect(0, 0, wrong ? 5 : 9, 9)">Draw</button><canvas id="pad" height="20"></canvas>
  <button onclick="Object.assign(document.createElement('a'), { download: 'a.txt', href: 'data:,' + wrong }).click()">Save</button>
  <button onclick="wrong || list.append(first)">Sort</button><ul id="list"><li id="first">Pear<li>Apple</ul>
  <button id="order">Order</button><p id="ref"></p>
  <button id="odd">Odd</button><p id="said"></p>
  <script>
    order.onclick = async () => (ref.textContent = 'Order ' + await (await fetch('/ref')).text() + (wrong ? ' lost' : ' placed'));
    odd.onclick = () => (said.textContent = ${JSON.stringify(HOSTILE)} + wrong);
  </script>`;

let references = 1000;
const API = {
  '/save': (response) => response.end(),
  '/ref': (response) => response.end(String(references++)),
};

/** Each finding's last step, and how its spec fared on each build. */
async function judgeSpecs(findings, golden: string, candidate: string) {
  // Playwright starts a new worker after each failure that it was not told to expect.
  for (const { id, spec } of findings)
    await write(
      `expecting/${id}.spec.mjs`,
      `import { test } from '@playwright/test';
      test.beforeEach(({}, info) => info.fail(info.project.name === 'candidate'));
      await import('../${spec}');`,
    );
  const outcomes = await playwright('expecting', { golden, candidate });
  for (const { spec } of findings)
    expect((await readFile(test.info().outputPath(spec), 'utf8')).match(/^import .*/gm)).toEqual([
      "import { expect, test } from '@playwright/test';",
    ]);
  expect(outcomes).toHaveLength(2 * findings.length);
  expect(outcomes.filter(({ build, status }) => (status === 'passed') !== (build === 'golden'))).toEqual([]);
  return findings.map(({ steps }) => steps.at(-1).label).sort();
}

test('the spec of a finding passes on the golden build and fails on the candidate, whatever its gesture', async ({
  serve,
}) => {
  const [golden, candidate] = [(await serve(GESTURES, POPUP)).url, (await serve(GESTURES, POPUP, true)).url];
  const { json } = await guirip(`check ${golden} ${candidate} --criterion events --workers 1 --json`);
  expect(await judgeSpecs(json.findings, golden, candidate)).toEqual([
    'click button "Drop" and dismiss the dialog',
    'click button "Go"',
    'click button "Inner"',
    'click button "Photo"',
    'click button "Reply"',
    'click button "Shut"',
    'double-click text "Title"',
    'drag text "Letter" onto text "Bin"',
    'press ArrowLeft',
    'right-click text "File"',
    'scroll region "Terms" to the end',
    'select "L" in combobox "Size"',
    'type "walnut" into textbox "Word"',
  ]);
  const source = await readFile(
    test.info().outputPath(json.findings.find(({ summary }) => summary.includes('click r')).spec),
    'utf8',
  );
  expect(source).toContain(`
  await page.goto('./');
  await page.getByRole('button', { name: 'Go', exact: true }).click();
  await page.mouse.move(-1, 0);
  await settle(page);
  await expect(page.locator('#click')).toHaveText('click right');
`);
});

for (const [manner, live, buttons] of [
  ['with a live golden build', true, 'Draw Later Order Paint Send Sort Tell'],
  ['with only a recording', false, 'Fill Odd Order Save Show Throw Tick'],
] as const) {
  test(`a spec tells the builds apart whatever differs, ${manner}`, async ({ serve }) => {
    const [golden, candidate] = [(await serve(SYMPTOMS, API)).url, (await serve(SYMPTOMS, API, true)).url];
    const exclude = SYMPTOMS.match(/\w+(?=<\/button>)/g).filter((name) => !buttons.includes(name));
    await write('guirip.yaml', JSON.stringify({ workers: 1, exclude }));
    await guirip(`record ${golden} --criterion events`);
    const { json } = await guirip(`replay ${candidate} --json${live ? ` --golden ${golden}` : ''}`);
    const names = (await judgeSpecs(json.findings, golden, candidate)).map((label) => /"(.*)"/.exec(label)[1]);
    expect(names.join(' ')).toBe(buttons);
  });
}

const LIST = `<input aria-label="Task" onkeydown="event.key === 'Enter' && add(this)"><ul id="list"></ul><p id="count"></p><p id="luck"></p>
  <script>
    const tally = () => (count.textContent = list.querySelectorAll(FAULTY ? 'input' : 'input:not(:checked)').length + ' left');
    function add(field) {
      list.insertAdjacentHTML('beforeend', '<li><input type="checkbox" onchange="tally()"><span></span></li>');
      list.lastChild.lastChild.textContent = field.value;
      luck.textContent = 'Ticket ' + Math.floor(Math.random() * 1e6);
      field.value = '';
      tally();
    }
  </script>`;

test('an exported suite passes on the golden build and catches the fault', async ({ serve }) => {
  const [golden, candidate] = [(await serve(LIST)).url, (await serve(LIST, {}, true)).url];
  const [add, tick] = ['press Enter*', 'click checkbox*'];
  const rows = JSON.stringify([[add], [add, add, tick], [add, tick, 'reload']]);
  await write('.guirip/suite.yaml', `format: guirip-suite\nversion: 1\nrows: ${rows}\n...\n`);
  await guirip(`record ${golden} --workers 1`);
  const { json } = await guirip('export --workers 1 --json');
  expect(json).toMatchObject({ specs: ['.guirip/specs/suite-1.Spec.ts'], stats: { leftOut: 0 } });

  const outcomes = await playwright('.guirip/specs', { golden, candidate });
  const failed = outcomes.filter(({ status }) => status !== 'passed');
  expect(outcomes).toHaveLength(2 * json.stats.tests);
  expect(failed.filter(({ build }) => build === 'golden')).toEqual([]);
  expect(failed.length).toBeGreaterThan(0);
  expect(await readFile(test.info().outputPath(json.specs[0]), 'utf8')).toContain(
    "page.getByRole('listitem').filter({ hasText: ",
  );
});

test('no spec holds what a setup types into a password field or takes from the environment', async ({ serve }) => {
  const html = `<input aria-label="Titel"><input aria-label="Kunde"><input type="password" aria-label="Geheimwört">
    <input type="password" aria-label="Пароль"><input type="password" aria-label="暗証番号" oninput="remove()">
    <button onclick="out.textContent = FAULTY">Go</button><p id="out"></p>`;
  const [golden, candidate] = [(await serve(html)).url, (await serve(html, {}, true)).url];
  const fill = { Titel: 'Plan', Kunde: `\${CUSTOMER}`, Geheimwört: `tulip-\${SALT}`, Пароль: 'zq7', 暗証番号: 'Ω' };
  await write(
    'guirip.yaml',
    JSON.stringify({ workers: 1, setup: [{ fill }], exclude: ['reload', 'type *', 'clear *'] }),
  );
  const env = { CUSTOMER: 'Moorhen Ltd', SALT: 'kestrel9' };
  const { json } = await guirip(`check ${golden} ${candidate} --criterion events --json`, env);
  const exported = await guirip(`export ${golden} --json`, env);
  for (const path of [json.findings[0].spec, ...exported.json.specs]) {
    const spec = await readFile(test.info().outputPath(path), 'utf8');
    expect(spec.match(/(?<=\.fill\().*(?=\);)/g).slice(0, 5)).toEqual([
      "'Plan'",
      ...['CUSTOMER', 'GUIRIP_GEHEIMWORT', 'GUIRIP_FIELD', 'GUIRIP_FIELD_2'].map(
        (one) => `String(process.env['${one}'])`,
      ),
    ]);
    expect(spec).not.toMatch(/tulip|kestrel|zq7|Ω|Moorhen/);
  }
});

test('export keeps a file that it did not write', async ({ serve }) => {
  await guirip(
    `record ${(await serve('<button onclick="this.remove()">Go</button>')).url} --criterion events --workers 1`,
  );
  await write('tests/suite-1.spec.ts', '// Mine');
  const { status, stderr } = await guirip('export --to tests');
  expect([status, stderr]).toEqual([2, expect.stringContaining("tests/suite-1.spec.ts is not guirip's")]);
});

for (const where of ['between the sticky head and foot of a pane', 'drawn far from its input'])
  test(`a spec presses a control ${where}`, async ({ serve }) => {
    const html = `<!doctype html>${SAY}${REACHABLE[where]}`;
    const [golden, candidate] = [(await serve(html)).url, (await serve(html, {}, true)).url];
    await write('guirip.yaml', 'exclude: scroll *');
    const { json } = await guirip(`check ${golden} ${candidate} --criterion events --workers 1 --json`);
    expect(await judgeSpecs(json.findings, golden, candidate)).toEqual([expect.stringMatching(/^click \w+ "Go"$/)]);
  });
