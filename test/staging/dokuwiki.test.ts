import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readModel } from '../../src/index.ts';
import { filesIn, guirip, write } from '../cli/run.ts';
import { test, WIKI_PASSWORD } from '../support/wiki.ts';

test.describe.configure({ timeout: 240_000 });

/** Leaving these out keeps the tests to reading and editing a page, and to seconds. */
const ASIDE = [
  ...[
    'Media Manager',
    'Sitemap',
    'Recent Changes',
    'Backlinks',
    'Old revisions [o]',
    'Search',
    '[F]',
    'syntax',
    'playground',
  ],
  ...['Select Headline', 'External Link', 'Horizontal Rule', 'Smileys', 'Special Chars', 'click button "Add Images*'],
  ...[
    'click button "*]"',
    'press *',
    'hover *',
    'click image*',
    'click text *',
    'click heading*',
    '* textbox * on *do=profile',
  ],
];

const config = (more) =>
  JSON.stringify({
    login: { steps: [{ fill: { Username: 'tester', Password: `\${WIKI_PASSWORD}` } }, { click: 'Log In' }] },
    exclude: ASIDE,
    ...more,
  });

const run = (line) => guirip(`${line} --workers 1 --budget 1h --json`, { WIKI_PASSWORD });

test('on a wiki, logged in, an edit is ripped, a second instance is clean, and a fault in saving is found', async ({
  wikis,
}) => {
  const [golden, second] = [await wikis.start(), await wikis.start()];
  const faulty = await wikis.start({
    file: 'inc/Action/Save.php',
    from: 'con($PRE, $TEXT,',
    to: 'con($PRE, strtoupper($TEXT),',
  });
  await write('guirip.yaml', config({ reset: wikis.reset }));

  const ripped = await run(`rip ${golden.url}`);
  expect(ripped.status).toBe(0);
  const { events, skipped } = await readModel(test.info().outputPath('.guirip/model.yaml'));
  const save = events.find(({ id }) => id.startsWith('click button "Save"') && id.includes('do=edit'));
  expect(save.path).toEqual([expect.stringMatching(/^click link "Edit this page/)]);
  expect(skipped).toContainEqual({ event: expect.stringContaining('Log Out'), reason: 'it would log out' });
  expect(skipped).toContainEqual({
    event: expect.stringContaining('Remove My Account'),
    reason: expect.stringContaining('account'),
  });

  const typing = events.find(
    ({ gesture, widget, path }) =>
      gesture === 'type' && widget.includes('wikitext') && String(path) === String(save.path),
  );
  const profile = events.find(({ widget }) => widget?.includes('Update Profile'));
  const rows = [[typing.id, save.id, 'reload', save.id], [profile.id], ['reload']];
  await write('.guirip/suite.yaml', `format: guirip-suite\nversion: 1\nrows: ${JSON.stringify(rows)}\n...\n`);
  const recorded = await run(`record ${golden.url}`);
  expect(recorded.json.stats.tests).toBe(rows.length);

  const clean = await run(`replay ${second.url} --golden ${golden.url}`);
  expect(clean.json).toMatchObject({ findings: [], flaky: [], stats: { tests: rows.length } });
  const found = await run(`replay ${faulty.url} --golden ${golden.url}`);
  expect(found.json.findings).toHaveLength(1);
  expect(found.json.findings[0].steps.at(-1).label).toBe('click button "Save"');
  expect(await readFile(join(golden.pages, 'start.txt'), 'utf8')).toContain('Apples grow here');

  const files = Object.values(await filesIn('.guirip'));
  const outputs = [
    ...files,
    ...[ripped, recorded, clean, found].flatMap(({ stdout, stderr }) => [stdout, stderr]),
  ].join();
  expect(outputs).not.toContain(WIKI_PASSWORD);
  expect(outputs).not.toMatch(/sectok=[0-9a-f]{32}/);
});

test("with writes blocked, a wiki's pages are unchanged", async ({ wikis }) => {
  const { url, pages } = await wikis.start();
  await write('guirip.yaml', config());
  const { json } = await run(`rip ${url} --writes block`);
  expect(json.skipped).toContainEqual({
    event: expect.stringMatching(/^click button "Save".*do=edit/),
    reason: expect.stringContaining('--writes allow'),
  });
  expect(await readdir(pages)).toEqual(['start.txt']);
  expect(await readFile(join(pages, 'start.txt'), 'utf8')).toBe('====== Orchard ======\nApples grow here.\n');
});
