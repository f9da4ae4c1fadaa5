import { expect } from '@playwright/test';
import { play } from '../../replayer/record/play.ts';
import { haveSeparateData } from '../../replayer/record/separate-data.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { test } from '../support/product.ts';

const STAR = { event: 'star', label: 'star', gesture: 'click', widget: 'button "Star"' };

/** `cleared` are the databases that its reset restores. */
const routesOn = (database, cleared) => ({
  '/': (response, { method }) => {
    database.isStarred ||= method === 'POST';
    response.setHeader('content-type', 'text/html');
    response.end(`<form method="post"><button>${database.isStarred ? 'Unstar' : 'Star'}</button></form>`);
  },
  '/reset': (response) => {
    for (const one of cleared) one.isStarred = false;
    response.end();
  },
});

for (const [name, routes, areSeparate] of [
  ['a database each', (a, b) => [routesOn(a, [a]), routesOn(b, [b])], true],
  ['one database', (a) => [routesOn(a, [a]), routesOn(a, [a])], false],
  ['one database that only the golden one resets', (a) => [routesOn(a, [a]), routesOn(a, [])], false],
  ['one reset for both databases', (a, b) => [routesOn(a, [a, b]), routesOn(b, [a, b])], false],
]) {
  test(`builds with ${name} ${areSeparate ? 'may run side by side' : 'take turns'}`, async ({ serve }) => {
    await using workers = new Workers({ config: parseConfig({ workers: 1, reset: 'POST /reset' }) });
    const [golden, candidate] = await Promise.all(
      routes({}, {}).map(async (own) => openBuild((await serve('', own)).url)),
    );
    const writing = await workers.run(golden, {}, (session) => play(session, [STAR]));
    expect(await haveSeparateData(writing, workers, golden, candidate)).toBe(areSeparate);
  });
}
