import { expect } from '@playwright/test';
import { openBuild } from '../../src/browser/targets/build.ts';
import { check } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { filesIn, write } from '../cli/run.ts';
import { test, UNHURRIED } from '../support/product.ts';

for (const [target, ...urls] of [
  ['localhost:3000?lang=de', 'http://localhost:3000/?lang=de'],
  ['localhost:3000#/home', 'http://localhost:3000/#/home'],
  ['localhost:3000/?slots=09:00,10:30', 'http://localhost:3000/?slots=09:00,10:30'],
  ['app1:80, app2:80', 'http://app1/', 'http://app2/'],
  ['localhost:8001/#/a,localhost:8002/#/a', 'http://localhost:8001/#/a', 'http://localhost:8002/#/a'],
]) {
  test(`the target ${target} is read as it is meant`, async () => {
    expect((await openBuild(target)).instances.map(({ url }) => url)).toEqual(urls);
  });
}

test('a password that spoils its URL is not printed', async () => {
  await expect(openBuild('https://bob:ab/cd12@staging.test/')).rejects.toThrow(/^(?!.*cd12).*Percent-encode/);
});

test('a page is served whatever its name', async () => {
  await write('Q&A, ü+1.html', 'Here');
  using build = await openBuild(test.info().outputPath('Q&A, ü+1.html'));
  expect(await (await fetch(build.instances[0].url)).text()).toBe('Here');
});

test('a candidate that redirects to the golden build is refused', async ({ serve }) => {
  const golden = await serve('<button>Go</button>');
  const copy = await serve('', { '/': (response) => response.writeHead(302, { location: golden.url }).end() });
  await expect(check(golden.url, copy.url, UNHURRIED)).rejects.toThrow('so they are one build');
});

test("a token in a target's address is in no file", async ({ serve }) => {
  const html = `<button onclick="this.textContent = FAULTY + location.search.slice(7)">Go</button>`;
  const targets = [await serve(html), await serve(html, {}, true)].map(({ url }) => `${url}?token=open-sesame`);
  const { json } = await guirip(`check ${targets.join(' ')} --criterion events --workers 1 --json`);
  expect(json.findings).toHaveLength(1);
  expect(JSON.stringify([json, await filesIn('.guirip')])).not.toContain('open-sesame');
});
