import { expect } from '@playwright/test';
import { check, readRecording, record, replay, writeRecording } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { write } from '../cli/run.ts';
import { test, UNHURRIED } from '../support/product.ts';

const NOTES = `<button id="add">Add</button><ul id="list"></ul><script>
  const show = async () => {
    const notes = await (await fetch('/notes?_=' + performance.timeOrigin)).json();
    list.innerHTML = notes.map((note) => '<li>' + (FAULTY && notes.length > 1 ? 'lost' : note)).join('');
  };
  add.onclick = () => fetch('/notes', { method: 'POST', body: 'note' }).then(show);
  show();
</script>`;

/** A backend with a list that writes grow. Its log has a line for each page, write and reset. */
function backend() {
  let notes = ['first'];
  const log = [];
  const routes = {
    '/notes': (response, { method }) => {
      if (method === 'POST') notes.push('more');
      log.push(method === 'POST' ? 'write' : `read ${notes.length}`);
      response.setHeader('content-type', 'application/json').end(JSON.stringify(notes));
    },
    '/reset': (response) => {
      notes = ['first'];
      log.push('reset');
      response.end();
    },
  };
  return { routes, log };
}

const ADD = 'click button "Add"';
const labels = ({ findings }) => findings.map(({ steps }) => steps.map(({ label }) => label));

test('with a reset, tests start from the same data, and a fault is found', async ({ serve }) => {
  const [golden, faulty] = [backend(), backend()];
  const urls = [(await serve(NOTES, golden.routes)).url, (await serve(NOTES, faulty.routes, true)).url];
  const { result } = await check(...urls, { ...UNHURRIED, workers: 2, criterion: 'smoke', reset: 'POST /reset' });
  expect(labels(result)).toEqual([[ADD]]);
  expect([result.masks, result.flaky]).toEqual([[], []]);
  expect(golden.log.at(-1)).toBe('reset');
  expect(golden.log.join()).not.toContain('reset,reset');
});

test('tests that only read are not reset, and each instance of a build gets tests', async ({ serve }) => {
  const instances = [backend(), backend()];
  const urls = await Promise.all(instances.map(async ({ routes }) => (await serve(NOTES, routes)).url));
  const suite = { rows: Array(6).fill(['reload']) };
  const { model } = await record(urls[0], { ...UNHURRIED, reset: 'POST /reset', suite });
  for (const { log } of instances) log.length = 0;
  await record(urls.join(), { ...UNHURRIED, workers: 2, reset: 'POST /reset', suite, model });
  for (const { log } of instances) expect(log.join()).toMatch(/^reset(,read 1)+$/);
});

test('a reset that fails ends the run with its last words', async ({ serve }) => {
  const { url } = await serve(NOTES, backend().routes);
  await expect(record(url, { ...UNHURRIED, reset: 'echo "no dump for $GUIRIP_TARGET" >&2; exit 3' })).rejects.toThrow(
    `failed (exit code 3: no dump for ${url})`,
  );
});

test('with neither a reset nor a recorded backend, a build that differs from itself is refused', async ({ serve }) => {
  const urls = [(await serve(NOTES, backend().routes)).url, (await serve(NOTES, backend().routes)).url];
  const refusal = /differ from itself.*--reset.*backend: recorded/;
  await expect(check(...urls, UNHURRIED)).rejects.toThrow(refusal);
  await expect(record(urls[0], UNHURRIED)).rejects.toThrow(refusal);
});

test('so is one in which a write has changed a value for good', async ({ serve }) => {
  const start = () => {
    let plan = 'Free';
    const page = `<form method="post"><button>Upgrade</button></form><p>`;
    return serve('', {
      '/': (response, { method }) => {
        if (method === 'POST') plan = 'Paid';
        response.setHeader('content-type', 'text/html').end(page + plan);
      },
    });
  };
  await expect(
    check((await start()).url, (await start()).url, { ...UNHURRIED, suite: { rows: [['reload']] } }),
  ).rejects.toThrow(/differ from itself on its start page/);
});

test("a recorded backend shows a fault of the front end, and the candidate's API gets no request", async ({
  serve,
}) => {
  const { url } = await serve(NOTES, backend().routes);
  const path = test.info().outputPath('recording.jsonl');
  await writeRecording(path, (await record(url, { ...UNHURRIED, backend: 'recorded', criterion: 'smoke' })).recording);
  const recording = await readRecording(path);
  const api = backend();
  const replayOn = async (html, faulty) => replay((await serve(html, api.routes, faulty)).url, recording, UNHURRIED);

  expect(await replayOn(NOTES, false)).toMatchObject({ findings: [], flaky: [], masks: [] });
  expect((await replayOn(NOTES, true)).findings[0].summary).toMatch(/expected "first", got "lost"/);
  const { findings } = await replayOn(NOTES.replace("body: 'note'", "body: 'other'"), false);
  expect(findings.map(({ summary }) => summary)).toEqual([
    expect.stringMatching(/request "POST \/notes": expected "note", got "other"/),
  ]);
  const added = await replayOn(`${NOTES}<script>fetch('/notes/count').catch(String)</script>`, false);
  expect(added.findings.map(({ summary }) => summary)).toEqual(['unexpected request "GET /notes/count"']);
  expect(api.log).toEqual([]);
});

test('check serves the recorded backend to a set-up that needs its data', async ({ serve }) => {
  const api = backend();
  const urls = [(await serve(NOTES, backend().routes)).url, (await serve(NOTES, api.routes)).url];
  await write('guirip.yaml', 'backend: recorded\nsetup: [{ click: Add }, { click: more }]');
  expect((await guirip(`check ${urls.join(' ')} --criterion events --workers 1 --json`)).json).toMatchObject({
    findings: [],
  });
  expect(api.log).toEqual([]);
});
