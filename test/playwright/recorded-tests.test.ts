import { expect } from '@playwright/test';
import { guirip, write } from '../cli/run.ts';
import { outcomesOf, playwright } from '../support/playwright.ts';
import { test } from '../support/site.ts';

const PAGE = `<button onclick="out.textContent = FAULTY ? 'Lost' : 'Saved'">Save</button>
  <button onclick="out.textContent = 'Empty'">Wipe</button><p id="out"></p>`;

const SPEC = `import { expect, test } from '@playwright/test';
  import { recordedTests } from '${new URL('../../dist/src/playwright.js', import.meta.url)}';
  recordedTests(test);
  test('the project has tests of its own', async ({ page }) => {
    await page.goto('/');
    await expect(page.getByText('Save')).toBeVisible();
  });`;

test("a recording runs as tests of the user's own Playwright project, in shards too", async ({ serve }) => {
  const [golden, candidate] = [(await serve(PAGE)).url, (await serve(PAGE, {}, true)).url];
  await guirip(`record ${golden} --criterion events --workers 1`);
  await write('tests/gui.spec.mjs', SPEC);

  for (const shard of ['1/2', '2/2']) {
    const flags = ['--trace', 'retain-on-failure', '--reporter', 'json,blob', '--shard', shard];
    expect(await playwright('tests', { golden, candidate }, ...flags)).toHaveLength(4);
  }
  const outcomes = await outcomesOf('merge-reports', '--reporter', 'json', 'blobs');
  expect(
    outcomes
      .filter(({ build }) => build === 'golden')
      .map(({ title, status }) => [title, status])
      .sort(),
  ).toEqual([
    ['click button "Save"', 'passed'],
    ['click button "Wipe"', 'passed'],
    ['reload', 'passed'],
    ['the project has tests of its own', 'passed'],
  ]);
  expect(outcomes.filter(({ status }) => status !== 'passed')).toEqual([
    expect.objectContaining({
      title: 'click button "Save"',
      build: 'candidate',
      error: expect.stringContaining('text: expected "Saved", got "Lost"'),
      attachments: expect.arrayContaining(['image/webp', 'application/zip']),
    }),
  ]);
});
