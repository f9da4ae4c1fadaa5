import { expect } from '@playwright/test';
import { API, pageOf, SEEN } from '../check/timing-cases.ts';
import { guirip, write } from '../cli/run.ts';
import { playwright } from '../support/playwright.ts';
import { test } from '../support/site.ts';

for (const name of [
  'a button that no longer shuns the pointer while it waits',
  'swapped replies of two buttons',
  'a Retry button that has lost the input',
  'an autosave that no longer fires',
])
  test(`the spec for ${name} passes on the golden build alone`, async ({ serve }) => {
    const html = pageOf(SEEN[name][0]);
    const [golden, candidate] = [(await serve(html, API)).url, (await serve(html, API, true)).url];
    await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
    await guirip(`check ${golden} ${candidate} --no-aim`);
    const outcomes = await playwright('.guirip/findings', { golden, candidate });
    expect(outcomes.map(({ build, status }) => [build, status])).toEqual([
      ['golden', 'passed'],
      ['candidate', 'failed'],
    ]);
  });
