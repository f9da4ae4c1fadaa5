import { expect } from '@playwright/test';
import { check, diff, record, replay, snapshot } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { filesIn, write } from '../cli/run.ts';
import { foundIn, test, UNHURRIED } from '../support/product.ts';

const EACH_EVENT = { ...UNHURRIED, criterion: 'events', exclude: ['reload'] };

const sidebar = (width: number) => `<aside aria-label="Sidebar" style="width: ${width}px; overflow: hidden">
  ${['Save', 'Print', 'Share'].map((name) => `<button style="width: 100px">${name}</button>`).join('')}</aside>`;

test('one broken container is one finding, which can be approved', async () => {
  await write('old/index.html', sidebar(100));
  await write('new/index.html', sidebar(60));
  await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
  await guirip('record old --criterion events');
  const { findings } = (await guirip('replay new --json')).json;
  expect(findings.map(({ summary }) => summary)).toEqual(['button "Save" is cut off by "Sidebar" (and 2 more)']);
  expect((await guirip(`approve ${findings[0].id}`)).status).toBe(0);
  expect(await guirip('replay new --json')).toMatchObject({ status: 0, json: { findings: [] } });
});

test('a file from a machine with other fonts raises nothing about layout, and still does about focus', async ({
  serve,
}) => {
  const field = '<input id="note" aria-label="Note" readonly><script>FAULTY || note.focus()</script>';
  const [golden, faulty] = [(await serve(sidebar(100) + field)).url, (await serve(sidebar(60) + field, {}, true)).url];
  const fromElsewhere = (file) => ({ ...file, settings: { ...file.settings, fonts: 'other' } });
  const propertiesIn = (findings) =>
    new Set(findings.flatMap(({ differences }) => differences.map(({ property }) => property)));

  const { recording } = await record(golden, { ...EACH_EVENT, suite: { rows: [['click button "Save"']] } });
  expect(propertiesIn((await replay(faulty, recording, UNHURRIED)).findings)).toContain('layout');
  const notes = [];
  const onEvent = (event) => event.type === 'note' && notes.push(event.message);
  const { findings } = await replay(faulty, fromElsewhere(recording), { ...UNHURRIED, onEvent });
  expect(propertiesIn(findings)).not.toContain('layout');
  expect(propertiesIn(findings)).toContain('focus');
  expect(notes).toEqual([expect.stringContaining('other fonts, so layout and scroll are not compared')]);

  const [before, after] = [await snapshot(golden), await snapshot(faulty)];
  expect(propertiesIn(await diff(before, after))).toContain('layout');
  expect(propertiesIn(await diff(fromElsewhere(before), after))).not.toContain('layout');
});

test('a recording of format 1 raises nothing about layout or focus', async ({ serve }) => {
  const { recording } = await record((await serve(sidebar(100))).url, EACH_EVENT);
  const faulty = await serve(`${sidebar(60)}<script>document.querySelector('button').focus()</script>`);
  expect((await replay(faulty.url, { ...recording, settings: undefined }, UNHURRIED)).findings).toEqual([]);
});

test('a test finds nothing in the clipboard that an earlier one copied', async ({ drive }) => {
  const run = await drive(`<p id="out">-</p><button onclick="navigator.clipboard.writeText('Left')">Copy</button>
    <input aria-label="Note" onpaste="out.textContent = 'Pasted ' + event.clipboardData.getData('text')">`);
  const paste = { gesture: 'key', widget: 'textbox "Note"', value: 'Control+v' };
  expect((await run('Copy', paste)).texts.at(-1)).toEqual(['Pasted Left']);
  expect((await run(paste)).texts.at(-1).join()).not.toContain('Left');
});

test('a secret that is copied and never shown is in no file', async () => {
  const [password, token] = ['plain horse battery', 'a8Fk3LmQ9zXw27Rt5YvB1nCd'];
  await write(
    'app/index.html',
    `<button onclick="navigator.clipboard.writeText('${password}')">Copy password</button>
     <button onclick="navigator.clipboard.writeText('/join/${token}')">Invite</button>`,
  );
  await guirip('record app --criterion events --workers 1');
  const stored = Object.values(await filesIn('.guirip')).join();
  expect(stored).toContain('"clipboard":"/join/_hidden_"');
  expect([password, token].filter((secret) => stored.includes(secret))).toEqual([]);
});

test('a copied text that varies by itself is masked', async ({ serve }) => {
  let orders = 1000;
  const routes = { '/next': (response) => response.end(String(orders++)) };
  const html = `<button onclick="fetch('/next').then((reply) => reply.text())
    .then((number) => navigator.clipboard.writeText('Order ' + number + (FAULTY ? ' lost' : ' placed')))">Copy</button>`;
  const found = async (faulty) =>
    foundIn((await check((await serve(html, routes)).url, (await serve(html, routes, faulty)).url, EACH_EVENT)).result);
  expect(await found(false)).toEqual([]);
  expect(await found(true)).toEqual([['click button "Copy"', expect.stringMatching(/^clipboard: .* placed.* lost/)]]);
});
