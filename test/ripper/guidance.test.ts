import { expect } from '@playwright/test';
import { EventNames } from '../../src/config/event-names.ts';
import { record, replay } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';

const click = (name) => `click button "${name}"`;
const PAGE = `${['Copy', 'Paste', 'Lock', 'Quit', 'Wipe']
  .map((name) => `<button onclick="out.textContent = '${name}'; fetch('/${name}')">${name}</button>`)
  .join('')}<p id="out">-</p>`;

test("a name is an id or its start, a widget's name, a pattern or an alias", () => {
  const ids = [
    click('Save'),
    `${click('OK')} in dialog "Save"`,
    `${click('Save')} in dialog "Save"`,
    'select "A" in combobox "Size"',
    'reload',
  ];
  const among = (name) => new EventNames({ confirm: 'ok' }).among(ids, name).map((id) => ids.indexOf(id));
  expect(among(click('Save'))).toEqual([0]);
  expect(among('save')).toEqual([0, 2]);
  expect(among('Click  button “OK”')).toEqual([1]);
  expect(among('* in dialog "Save"')).toEqual([1, 2]);
  expect([among('Confirm'), among('Size'), among('select'), among('Reload')]).toEqual([[1], [3], [], [4]]);
});

test('an excluded event is never performed, and is listed', async ({ serve }) => {
  const { url, requests } = await serve(PAGE);
  const { result, recording } = await record(url, { ...UNHURRIED, criterion: 'events', exclude: 'Wipe' });
  expect(requests).toContain('GET /Quit');
  expect(requests).not.toContain('GET /Wipe');
  expect(result.skipped).toEqual([{ event: click('Wipe'), reason: 'the config excludes it' }]);

  requests.length = 0;
  await replay(url, recording, { ...UNHURRIED, exclude: 'Quit' });
  expect(requests.filter((request) => request !== 'GET /')).toEqual(['GET /Copy', 'GET /Paste', 'GET /Lock']);
});
