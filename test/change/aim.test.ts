import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { check, record, replay } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { foundIn, test, UNHURRIED } from '../support/product.ts';

const click = (name) => `click button "${name}"`;

/** A script in which `«right ¦ wrong»` is the change. */
const inBuild = (text, faulty) => text.replace(/«(.*?) ¦ (.*?)»/g, faulty ? '$2' : '$1');
const scriptOf = (text) => (response, _, faulty) =>
  response.setHeader('content-type', 'text/javascript').end(inBuild(text, faulty));
const SCRIPT_TAG = '<script src="/app.js"></script>';

async function buildsOf(serve, html, script, routes = {}) {
  const all = { '/app.js': scriptOf(script), ...routes };
  const builds = [await serve(html, all), await serve(html, all, true)];
  return Object.assign(
    builds.map(({ url }) => url),
    { requests: builds.map(({ requests }) => requests) },
  );
}

/** Ends a check at its first finding, and gives that with the number of clicks on the golden build's other buttons. */
async function firstFinding(urls, options = {}) {
  const stop = new AbortController();
  const findings = [];
  const onEvent = (event) => event.type === 'finding' && findings.push(event.finding) && stop.abort();
  await expect(check(...urls, { ...UNHURRIED, ...options, onEvent, signal: stop.signal })).rejects.toThrow(/abort/);
  return { found: foundIn({ findings })[0], others: urls.requests[0].filter((line) => line.includes('/other')).length };
}

/** Buttons that do nothing of note, before the app's own. */
const CROWD = `<p>${Array.from({ length: 24 }, (_, n) => `<button onclick="fetch('/other')">${String.fromCharCode(97 + (n % 26), 97 + (n >> 3), 113)}z</button>`).join('')}</p>`;

const EDITOR = `${CROWD}<div id="bar"></div><p id="out">Empty</p>${SCRIPT_TAG}`;
const HISTORY = `(() => {
  const history = { levels: ['Empty'], index: 0 };
  function addLevel(text) {
    if (history.index < history.levels.length - 1) {
      «history.levels.length = history.index + 1 ¦ history.levels.slice(history.index + 1)»;
    }
    history.index = history.levels.push(text) - 1;
  }
  function stepBack() { history.index = Math.max(0, history.index - 1); }
  const commands = { write: () => addLevel(history.levels[history.index] + '!'), revert: () => stepBack() };
  const add = (label, name) => bar.append(Object.assign(document.createElement('button'), { textContent: label, onclick() { commands[name](); out.textContent = history.levels[history.index]; } }));
  add('Schreiben', 'write');
  add('Zurück', 'revert');
})()`;

test('the events that a change is named by are combined, with repeats, before the rest is tried', async ({ serve }) => {
  const { found, others } = await firstFinding(await buildsOf(serve, EDITOR, HISTORY));
  expect(found.slice(0, -1)).toEqual(['Schreiben', 'Zurück', 'Schreiben', 'Zurück'].map(click));
  expect(others).toBeLessThan(10);
});

test('an event that is named in the change and disabled gets the one that enables it', async ({ serve }) => {
  const html = `${CROWD}<button aria-haspopup="menu" onclick="menu.hidden = !menu.hidden">Row</button>
    <div role="menu" id="menu" hidden onclick="this.hidden = true"><button onclick="paste.disabled = false">Keep</button>
    <button id="paste" disabled>Paste row</button></div><p id="out">One</p>${SCRIPT_TAG}`;
  const script = "function pasteRow() { out.textContent += «' more' ¦ ''» }\npaste.addEventListener('click', pasteRow)";
  const { found, others } = await firstFinding(await buildsOf(serve, html, script));
  expect(found.slice(0, -1)).toEqual(['Row', 'Keep', 'Row', 'Paste row'].map(click));
  expect(others).toBeLessThan(10);
});

test('a change that the load runs calls for the controls whose handlers it makes', async ({ serve }) => {
  const script = `function button(label, onclick, { word }) { return Object.assign(document.createElement('button'), { textContent: label, onclick, value: word }) }
    function draw() { bar.append(button('Till', (event) => (out.textContent = event.target.value), { word: «1 ¦ 2» })) }
    draw()`;
  const { found, others } = await firstFinding(await buildsOf(serve, EDITOR, script));
  expect(found.slice(0, -1)).toEqual([click('Till')]);
  expect(others).toBeLessThan(10);
});

test('such handlers count also where a callback makes them, one for each row', async ({ serve }) => {
  const script = `function button(label, onclick) { return Object.assign(document.createElement('button'), { textContent: label, onclick }) }
    function list(rows, { word }) { for (const row of rows) bar.append(Object.assign(row, { value: word })) }
    function draw() { list([1].map(() => button('Till', (event) => (out.textContent = event.target.value))), { word: «1 ¦ 2» }) }
    draw()`;
  const { found, others } = await firstFinding(await buildsOf(serve, EDITOR, script));
  expect(found.slice(0, -1)).toEqual([click('Till')]);
  expect(others).toBeLessThan(10);
});

test('a change that has not run calls for new pages, before what is only near another change', async ({ serve }) => {
  const rows = ['Oak', 'Elm']
    .map((name) => `<tr style="cursor: pointer"><td>${name}<td><input type="checkbox">`)
    .join('');
  const html = `<main><div role="toolbar" aria-label="Tools">${CROWD}</div><table>${rows}</table></main>${SCRIPT_TAG}`;
  const script = `function label() { return «'Tools' ¦ 'Tools!'» }
    function sum() { return «3 ¦ 4» }
    const pages = { '#/record': sum };
    for (const row of document.querySelectorAll('tr')) row.onclick = () => (location.hash = '/record');
    onhashchange = () => { fetch('/record'); document.querySelector('main').textContent = pages[location.hash]?.() }`;
  const urls = await buildsOf(serve, html, script);
  const { found } = await firstFinding(urls, { workers: 1 });
  expect(found[0]).toBe('click text "Oak"');
  expect(urls.requests[0].find((line) => /\/(record|other)/.test(line))).toContain('/record');
});

const SMALL = `<button id="go">Go</button><p id="out"></p>${SCRIPT_TAG}`;
const SMALL_SCRIPT = `function go() {\n  out.textContent = «'Done' ¦ 'Lost'»;\n}\nfunction unused() {\n  return «1 ¦ 2»;\n}\ndocument.querySelector('#go').onclick = go;`;

test('every report says what ran of the changes, and a finding names its own', async ({ serve }) => {
  const urls = await buildsOf(serve, SMALL, SMALL_SCRIPT);
  const { stdout } = await guirip(`check ${urls.join(' ')} --workers 1 --criterion events`);
  expect(stdout).toContain('Runs this changed code:\n    go (app.js:2:21)');
  expect(stdout).toMatch(/Changed, and never ran\S*\n {2}unused \(app\.js:5:10\)/);
  expect(stdout).toContain('Ran 1 of 2 changed functions.');
  const read = (name) => readFileSync(test.info().outputPath('.guirip', name), 'utf8');
  expect(read('summary.md')).toMatch(
    /- Ran 1 of 2 changed functions\..*never ran:\n- `unused \(app\.js:5:10\)`.*changed code:\n- `go /s,
  );
  const { changes, findings } = JSON.parse(read('result.json'));
  const go = { kind: 'function', name: 'go', file: 'app.js', line: 2, column: 21 };
  expect(changes).toEqual([
    { ...go, ran: true },
    { ...go, name: 'unused', line: 5, column: 10, ran: false },
  ]);
  expect(findings[0].changedCode).toEqual([go]);
});

test('changed code alone is no finding, and fails the job only below the share that is asked for', async ({
  serve,
}) => {
  const urls = await buildsOf(serve, SMALL, SMALL_SCRIPT.replace("'Lost'", "'Do' + 'ne'"));
  const run = (share) =>
    guirip(`check ${urls.join(' ')} --workers 1 --criterion events --min-change-coverage ${share}`);
  expect((await run('50%')).status).toBe(0);
  expect(await run('60%')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ran 50% of the changes (1 of 2)'),
  });
  expect((await guirip(`check ${urls[0]} --stop-early`)).stderr).toContain('Give two builds');
});

test('a run may stop once its changes are covered, and does not look complete then', async ({ serve }) => {
  const urls = await buildsOf(
    serve,
    `<form>${CROWD.replace(/<button.*?>(\w+)<\/button>/g, '<input type="checkbox" aria-label="$1">')}</form>${SMALL}`,
    "function go() { out.textContent = «'Done' ¦ 'Do' + 'ne'» }\ndocument.querySelector('#go').onclick = go",
  );
  const { result } = await check(...urls, { ...UNHURRIED, stopEarly: true });
  expect(result).toMatchObject({
    findings: [],
    complete: false,
    stoppedEarly: true,
    changes: [{ name: 'go', ran: true }],
  });
  expect(result.coverage.pairs.covered).toBeLessThan(result.coverage.pairs.total / 10);
});

const digestOf = (text) => `sha256-${createHash('sha256').update(text).digest('base64')}`;

/** A page whose policy admits its inline script by hash, and whose other script has an integrity check. */
const guarded = (isStale) => (response, _, faulty) => {
  const inline = inBuild("function mark() { out.title = «'a' ¦ 'a' + ''» }\r\nmark()", faulty);
  const file = digestOf(inBuild(SMALL_SCRIPT, faulty && !isStale));
  response
    .setHeader('content-security-policy', `script-src '${digestOf(inline.replace('\r', ''))}' 'self'`)
    .setHeader('content-type', 'text/html');
  response.end(
    `<!doctype html>${SMALL.replace('src=', `integrity="${file.replaceAll('+', '&#43;')}" src=`)}<script>${inline}</script>`,
  );
};

test('probes pass an integrity check and a strict policy exactly where the build does', async ({ serve }) => {
  const resultWith = async (isStale) =>
    (
      await check(...(await buildsOf(serve, '', SMALL_SCRIPT, { '/': guarded(isStale) })), {
        ...UNHURRIED,
        exclude: ['reload'],
      })
    ).result;
  const [sound, stale] = [await resultWith(false), await resultWith(true)];
  const ranIn = ({ changes }) => changes.flatMap(({ name, ran }) => (ran ? name : [])).sort();
  expect(foundIn(sound)).toEqual([[click('Go'), 'text: expected "Done", got "Lost"']]);
  expect(ranIn(sound)).toEqual(['go', 'mark']);
  expect(foundIn(stale)).toEqual([[click('Go'), 'text "Done" is missing']]);
  expect(ranIn(stale)).toEqual(['mark']);
});

test('an app that minds the probes in its source gives no finding, and the run goes on without them', async ({
  serve,
}) => {
  const script = `function go() { out.textContent = «'Done' ¦ 'Do' + 'ne'»; if (String(go).length > «150 ¦ 151») throw Error('Tampered') }
    document.querySelector('#go').onclick = go`;
  const notes = [];
  const onEvent = ({ type, message }) => type === 'note' && notes.push(message);
  const { result } = await check(...(await buildsOf(serve, SMALL, script)), {
    ...UNHURRIED,
    suite: { rows: [[click('Go')], [click('Go'), click('Go')]] },
    onEvent,
  });
  expect([result.findings, result.flaky, result.changes]).toEqual([[], [], undefined]);
  expect(notes).toEqual([expect.stringContaining('without them')]);
});

test('code that is loaded late, or that leaves the page, is seen to run, and a style rule to match', async ({
  serve,
}) => {
  const html = `<link rel="stylesheet" href="/app.css"><button onclick="import('/la' + 'te.js')">Load</button><button id="go">Leave</button>${SCRIPT_TAG}`;
  const routes = {
    '/late.js': scriptOf("(function late() { document.body.className = «'on' ¦ 'o' + 'n'» })()"),
    '/app.css': (response, _, faulty) =>
      response
        .setHeader('content-type', 'text/css')
        .end(inBuild('.on { top: «1 ¦ 2»px } .off { top: «1 ¦ 2»px }', faulty)),
    '/away': (response) => response.setHeader('content-type', 'text/html').end('<p>Away'),
  };
  const urls = await buildsOf(serve, html, "go.onclick = () => (location = «'/away' ¦ '/aw' + 'ay'»)", routes);
  const suite = { rows: [[click('Load')], [click('Leave')]] };
  const { result } = await check(...urls, { ...UNHURRIED, suite });
  expect(result.changes.map(({ file, ran }) => `${file} ${ran}`)).toEqual([
    'app.js true',
    'late.js true',
    'app.css true',
    'app.css false',
  ]);
});

test('a page that only the servers tell apart is found among many like ones, and an excluded one is not asked for', async ({
  serve,
}) => {
  const ids = Array.from({ length: 30 }, (_, n) => n + 1);
  const item = (id) => (response, _, faulty) =>
    response
      .setHeader('content-type', 'text/html')
      .end(`<h1>Item</h1><p>${faulty && id === 23 ? 'Sold out' : 'In stock'}`);
  const routes = Object.fromEntries(ids.map((id) => [`/items/${id}`, item(id)]));
  const urls = await buildsOf(
    serve,
    `<ul>${ids.map((id) => `<li><a href="/items/${id}">Item ${id}</a>`).join('')}</ul>`,
    '',
    routes,
  );
  const { found } = await firstFinding(urls, { scope: { excludeUrls: ['/items/17'] } });
  expect(found).toEqual(['go to /items/23', 'text: expected "In stock", got "Sold out"']);
  expect(urls.requests.flat()).not.toContain('GET /items/17');
});

/** No string ties the function to its button. */
const UNNAMED = `${CROWD}<button>Go</button><p id="out"></p>${SCRIPT_TAG}`;
const UNNAMED_SCRIPT =
  `function f(event) { const text = event.type.length > «3 ¦ 9» ? 1 : 2; out.textContent = [text, text].join() }
  [...document.getElementsByTagName('button')].at(-1).onclick = f`.replace('}\n', '};\n');

test('what a run has learned leads the next one and a replay to the change, and a damaged map costs no verdict', async ({
  serve,
}) => {
  const out = test.info().outputPath('out');
  const urls = await buildsOf(serve, UNNAMED, UNNAMED_SCRIPT);
  const { recording } = await record(urls[0], { ...UNHURRIED, out, criterion: 'events', exclude: ['reload'] });
  const othersBefore = async (requests, run) => {
    requests.length = 0;
    const stop = new AbortController();
    const onEvent = ({ type }) => type === 'finding' && stop.abort();
    await expect(run({ ...UNHURRIED, out, onEvent, signal: stop.signal })).rejects.toThrow(/abort/);
    return requests.filter((line) => line.includes('/other')).length;
  };
  const replayed = (settings) =>
    othersBefore(urls.requests[1], (options) => replay(urls[1], recording, { ...options, ...settings }));
  const checked = (settings) =>
    othersBefore(urls.requests[1], (options) => check(...urls, { ...options, ...settings }));
  expect(await replayed({})).toBeLessThan(10);

  expect(await checked({})).toBe(0);
  writeFileSync(`${out}/code-map.json`, '{"format":"guirip-code-map","version":1,"events":[{');
  expect(await replayed({ oracles: [() => []] })).toBeGreaterThanOrEqual(24);
});
