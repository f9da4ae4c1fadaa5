import { writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { withEnvironment } from '../../src/config/environment.ts';
import { loadConfig, parseConfig } from '../../src/config/load.ts';
import { heldStill } from '../../src/config/schema.ts';
import { generate, reduce } from '../../src/index.ts';
import { isLabel } from '../../src/model/fields.ts';

async function load(text: string | Buffer) {
  await writeFile(test.info().outputPath('guirip.yaml'), text);
  return loadConfig(test.info().outputPath('guirip.yaml'));
}

test('what is left out, empty or commented out has its default', async () => {
  for (const text of ['', '# nothing yet\n', 'compare:\n  # properties: [text]\n']) {
    expect(await load(text)).toEqual({ ...parseConfig({}), page: {}, compare: {} });
  }
});

test('a file from Windows, with a bare date, is read', async () => {
  expect(await load('\ufeffseed: 7\r\npage:\r\n  date: 2024-02-29\r\n')).toMatchObject({
    seed: 7,
    page: { date: '2024-02-29' },
  });
});

test("a server's variables stay as they are written", async () => {
  const server = '{ command: serve, env: { VERSION: 1.10, PIN: 0047 } }';
  for (const text of [server, `[${server}]`])
    expect((await load(`webServer: ${text}`)).webServer[0].env).toEqual({ VERSION: '1.10', PIN: '0047' });
});

test('a mistake in webServer is named by its key', async () => {
  await expect(load('webServer:\n  comand: serve')).rejects.toThrow(
    ':2: webServer.comand: there is no such key; the nearest is "command"',
  );
  await expect(load('webServer:\n  - command: serve\n    timeout: 2m')).rejects.toThrow(
    ':3: webServer[0].timeout: give a number',
  );
  await expect(load('webServer: { command: serve, url: "http://localhost/" }')).rejects.toThrow(
    'webServer.url: give an address with a port',
  );
});

test('text that was pasted with no-break spaces is read', async () => {
  expect(await load('page:\n\u00a0\u00a0locale:\u00a0de-DE')).toMatchObject({ page: { locale: 'de-DE' } });
});

test("text that was pasted with Markdown's fence is read", async () => {
  expect(await load('```yaml\nseed: 7\n```\n')).toMatchObject({ seed: 7 });
});

for (const [key, typed, meant] of [
  ['timeZone', 'utc', 'UTC'],
  ['timeZone', 'europe/berlin', 'Europe/Berlin'],
  ['locale', 'DE-de', 'de-DE'],
  ['date', '2026-03-04 10:00:00Z', '2026-03-04T10:00:00Z'],
  ['date', '2026-03-04T10:00:00+0530', '2026-03-04T10:00:00+05:30'],
  ['date', '2026-03-04 10:00:00 -0500', '2026-03-04T10:00:00-05:00'],
]) {
  test(`the ${key} ${typed} is read as ${meant}`, async () => {
    expect((await load(`page:\n  ${key}: ${typed}`)).page[key]).toBe(meant);
  });
}

test('a date alone is that day in the time zone of the page', () => {
  const startIn = (timeZone) => heldStill(parseConfig({ page: { date: '2025-12-25', timeZone } })).date;
  expect(
    ['America/New_York', 'UTC', 'Pacific/Kiritimati'].map((zone) => new Date(startIn(zone)).toISOString()),
  ).toEqual(['2025-12-25T17:00:00.000Z', '2025-12-25T12:00:00.000Z', '2025-12-24T22:00:00.000Z']);
});

test('numbers that are typed or sent stay as they are written', async () => {
  const text = `login: { steps: [{ fill: { PIN: 004711, Phone: +4712345678 } }], needed: false }
setup: [{ select: { Price: 10.50 } }]
http: { credentials: { username: true, password: 012345 }, headers: { X-Version: 2.0 }, requestsPerSecond: 5 }`;
  expect(await load(text)).toMatchObject({
    login: { steps: [{ fill: { PIN: '004711', Phone: '+4712345678' } }], needed: false },
    setup: [{ select: { Price: '10.50' } }],
    http: {
      credentials: { username: 'true', password: '012345' },
      headers: { 'X-Version': '2.0' },
      requestsPerSecond: 5,
    },
  });
});

test('keys are read as menus and keyboards name them', () => {
  const keys = {
    enter: 'Enter',
    Esc: 'Escape',
    'Ctrl + S': 'Control+s',
    'cmd+shift+Z': 'Meta+Shift+Z',
    'Ctrl++': 'Control++',
    A: 'A',
  };
  const { setup } = parseConfig({ setup: Object.keys(keys).map((press) => ({ press })) });
  expect(setup.map(({ press }) => press)).toEqual(Object.values(keys));
});

const variable = (name) => `\${${name}}`;
const expanded = (options) => withEnvironment(parseConfig(options), { TOKEN: 'abc', LINE: 'abc\n' }).config;

test("a reset's address takes values from the environment, and its command leaves them to the shell", () => {
  const starts = ['POST /reset?t=', 'https://a.test/reset?t=', './reset '];
  expect(starts.map((start) => expanded({ reset: start + variable('TOKEN') }).reset)).toEqual([
    'POST /reset?t=abc',
    'https://a.test/reset?t=abc',
    `./reset ${variable('TOKEN')}`,
  ]);
});

test('a header loses its last line break, and one that no browser sends is refused', () => {
  const sent = (headers) => expanded({ http: { headers } }).http.headers;
  expect(sent({ 'X-Key': variable('LINE') })).toEqual({ 'X-Key': 'abc' });
  expect(() => sent({ Host: 'a.test' })).toThrow('http.headers: "Host" is set by the browser alone');
  expect(() => sent({ 'X Key': 'a' })).toThrow('"X Key" is no name of a header');
  expect(() => sent({ 'X-Key': 'a\nb' })).toThrow('"X-Key" has a line break');
});

test("oracles' paths start at the file's folder", async () => {
  expect((await load('oracles: [checks/total.js]')).oracles).toEqual([test.info().outputPath('checks/total.js')]);
});

const MISTAKES = [
  ['seed: 1\nbudgte: 90s', ':2: budgte: there is no such key; the nearest is "budget"'],
  ['page:\n\n  timezone: UTC', ':3: page.timezone: there is no such key; the nearest is "timeZone"'],
  ['page:\n  colour: red', ':2: page.colour: there is no such key; choose from date, '],
  [
    'compare:\n  properties:\n    - text\n    - color',
    ':4: compare.properties[1]: \'color\' is not allowed; the nearest is "colour"',
  ],
  ['budget: 90', ':1: budget: give a number and a unit'],
  ['page:\n  date: 01/02/2024', ':2: page.date: give a time such as 2025-06-16T10:30:00Z or a date such as'],
  ['# old Mac\rsead: 1\r', ':2: sead: there is no such key'],
  ['page:\n  date: 2026-03-04 10:00:00', ':2: page.date: give a time such as 2025-06-16T10:30:00Z'],
  ['page:\n  timeZone: Berlin', ':2: page.timeZone: give a zone such as Europe/Berlin'],
  ['page:\n  locale: de_DE', ':2: page.locale: give a language tag such as de-DE'],
  ['setup:\n  - press: Entr', ':2: setup[0].press: give a key such as Enter'],
  ['workers: 0', ':1: workers: give 1 or more, not 0'],
  ['page:\n  viewport: {width: 800}', ':2: page.viewport.height: it is missing'],
  ['compare:\n  ignorePatterns: ["("]', ':2: compare.ignorePatterns[0]: Invalid regular expression'],
  ['seed: 1\nseed: 2', ':2: it is not valid YAML'],
  ['compare:\n  ignoreRegions: [*.ad]', ':2: it is not valid YAML'],
  ['- seed', ':1: give keys with values'],
] as const;

for (const [text, words] of MISTAKES) {
  test(`refuses ${JSON.stringify(text)}`, async () => {
    await expect(load(text)).rejects.toMatchObject({
      code: 'bad-config',
      message: expect.stringContaining(`guirip.yaml${words}`),
    });
  });
}

test('a config that was named must be there', async () => {
  await expect(loadConfig('no-such.yaml')).rejects.toThrow('no-such.yaml cannot be read');
});

test("a program's options get the same messages", () => {
  expect(() => parseConfig({ sead: 2 })).toThrow('sead: there is no such key; the nearest is "seed"');
});

test('a criterion that does not exist is refused', () => {
  expect(() => generate(['a'], { criterion: 'pairwise' })).toThrow('There is no criterion pairwise');
  expect(() => reduce({ tests: [] }, { criterion: 'typo' })).toThrow('There is no criterion typo');
});

test('a config that is not UTF-8 is refused, with its line', async () => {
  await expect(load(Buffer.from('seed: 1\nexclude: [Alles löschen]', 'latin1'))).rejects.toMatchObject({
    code: 'bad-config',
    message: expect.stringContaining('guirip.yaml:2: this is not UTF-8 text; save the file as UTF-8'),
  });
});

test('names of events are read in NFC, and what is typed stays as it is written', async () => {
  const text = 'exclude: [Löschen]\nconstraints: { Öffnen: { needs: Wählen } }\nsetup: [{ fill: { Name: Zoë } }]';
  expect(await load(text.normalize('NFD'))).toMatchObject({
    exclude: ['Löschen'],
    constraints: { Öffnen: { needs: ['Wählen'] } },
    setup: [{ fill: { Name: 'Zoë'.normalize('NFD') } }],
  });
});

test('a label matches in either Unicode form', () => {
  expect([isLabel('Größe'.normalize('NFD'), 'Größe'), isLabel('Größe', 'Größe'.normalize('NFD'))]).toEqual([
    true,
    true,
  ]);
});
