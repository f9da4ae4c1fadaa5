import { expect } from '@playwright/test';
import { diff, record, replay, snapshot } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { filesIn, write } from '../cli/run.ts';
import { test } from '../support/site.ts';

const PAGE = `<p id="page"></p><p id="ad">Ad</p><button style="color: COLOUR">Go</button><script>
  page.textContent = [innerWidth, navigator.language, new Date().toString().slice(0, 15), new Date().getHours()];
</script>`;
const SETTINGS = `page: { locale: de-DE, timeZone: Asia/Tokyo, date: 2020-02-03, viewport: { width: 500, height: 400 } }
compare: { properties: [role, name, text], ignoreRegions: ['#ad'] }`;

test('commands go by the settings in the recording, and refuse a config that contradicts them', async () => {
  await write('old/index.html', PAGE.replace('COLOUR', 'red'));
  await write('new/index.html', PAGE.replace('COLOUR', 'blue'));
  await write('made.yaml', SETTINGS);
  expect((await guirip('record old --criterion events --config made.yaml')).status).toBe(0);
  expect(JSON.parse((await filesIn('.guirip'))['recording.jsonl'].split('\n')[0])).toMatchObject({
    version: 2,
    settings: {
      properties: ['role', 'name', 'text'],
      page: { date: '2020-02-03T12:00:00+09:00', seededRandom: true },
      typing: 'each-key',
    },
  });

  // A config that leaves the settings out does not bring the defaults in.
  await write('guirip.yaml', 'page: { locale: de-de }');
  expect(await guirip('replay new --json')).toMatchObject({ status: 0, json: { findings: [], flaky: [] } });
  await guirip('export old');
  expect(Object.values(await filesIn('.guirip/specs'))[0]).toMatch(/width: 500.*Asia\/Tokyo/s);

  await write('guirip.yaml', 'page: { locale: fr-FR }');
  expect(await guirip('replay new')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(
      'sets page.locale to "fr-FR", and the recording was made with "de-DE". Remove page.locale, or run "guirip record" again.',
    ),
  });
  await write('guirip.yaml', 'compare: { properties: [text, colour] }');
  expect((await guirip('replay new')).stderr).toContain('compares colour, which the recording was made without');
});

test('diff compares the properties that both files have, and refuses other page settings', async ({ serve }) => {
  const red = await snapshot((await serve(PAGE.replace('COLOUR', 'red'))).url);
  const blue = await snapshot((await serve(PAGE.replace('COLOUR', 'blue'))).url);
  const blueWith = (more) => ({ ...blue, settings: { ...blue.settings, ...more } });
  expect(await diff(red, blue)).toHaveLength(1);
  expect(await diff(red, blueWith({ properties: ['name', 'text'] }))).toEqual([]);
  await expect(diff(red, blueWith({ page: { ...blue.settings.page, locale: 'de-DE' } }))).rejects.toThrow(
    'The first file was made with page.locale "en-US", and the second with "de-DE"',
  );
});

test('only names that were excluded after recording cut its tests, and what is cut is listed', async ({ serve }) => {
  const { url } = await serve(`<form onsubmit="event.preventDefault(); out.textContent = 'Sent'">
    <input aria-label="Note"><button type="button" onclick="out.textContent = 'Gone'">Discard</button><button>Send</button>
    </form><p id="out">-</p><button onclick="out.textContent = 'More'">More</button>`);
  const [enter, more] = ['press Enter in textbox "Note"', 'click button "More"'];
  const { recording } = await record(url, { exclude: ['Discard'], suite: { rows: [[enter, more]] } });
  expect(recording.tests[0].ran).toEqual([enter, more]);

  const same = await replay(url, recording, { exclude: ['discard'] });
  expect([same.skipped, same.coverage.events.covered]).toEqual([[], recording.tests[0].steps.length]);
  expect((await replay(url, recording, { exclude: ['Discard', 'Send'] })).skipped).toEqual([
    { event: enter, reason: 'the config excludes it, or a button that it may press' },
    { event: more, reason: 'it comes only after an excluded step' },
  ]);
});
