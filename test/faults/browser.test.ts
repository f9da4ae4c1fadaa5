import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { expect } from '@playwright/test';
import { Ajv } from 'ajv';
import { launchBrowser } from '../../src/browser/chromium/launch.ts';
import { decodeHits, reachOf } from '../../src/instrument/hits.ts';
import { HITS_CHANNEL } from '../../src/instrument/runtime/protocol.ts';
import { prepareDocument } from '../../src/instrument/scripts/prepare.ts';
import { mutationJson } from '../../src/report/data/mutation-json.ts';
import { mutationHtml } from '../../src/report/html/mutation-page.ts';
import { test } from '../support/site.ts';
import { instrumented } from './run.ts';

const sha256 = (text: string) => `sha256-${createHash('sha256').update(text).digest('base64')}`;

test('modules in a cycle, a worker and inline scripts run under hashes of their old text', async ({ serve }) => {
  const sources = {
    '/a.js': 'import { early } from "./b.js"; export function two() { return 1 + 1 } say(early)',
    '/b.js': 'import { two } from "./a.js"; export const early = two(); export default () => {}',
    '/worker.js': 'postMessage(1 + 2)',
  };
  const inline =
    'function say(text) { document.title += text } new Worker("worker.js").onmessage = (e) => self.got = e.data';
  const text = `<meta http-equiv="Content-Security-Policy" content="default-src 'self' '${sha256(inline)}'">
    <script>${inline}</script><script type="module" src="a.js" integrity="${sha256(sources['/a.js'])}"></script>`;
  const origin = 'http://127.0.0.1';
  const { htmlFor } = await prepareDocument(
    { url: origin, text },
    { origin, include: [], fetchText: async () => undefined },
  );
  const routes = Object.entries(sources).map(([path, source]) => [
    path,
    (response) => response.setHeader('content-type', 'text/javascript').end(instrumented(source).codeFor('measure')),
  ]);
  const { url } = await serve(
    htmlFor(() => 'measure'),
    Object.fromEntries(routes),
  );

  await using browser = await launchBrowser(false);
  const page = await browser.newPage();
  const hits: string[] = [];
  await page.exposeFunction(HITS_CHANNEL, (report: string) => hits.push(...(decodeHits(report)?.hits ?? [])));
  await page.goto(url);
  await expect(page).toHaveTitle('Fixture2');
  await expect.poll(() => page.evaluate(() => self.got)).toBe(3);
  expect(reachOf(hits).infected).toEqual(
    expect.arrayContaining(instrumented(sources['/a.js']).mutants.map(({ id }) => id)),
  );
});

const MARKUP = '</script><!--<script><img src=x onerror=alert(1)>';
const text = `x = ${JSON.stringify(MARKUP)} + (a < b)`;
const results = {
  files: [{ path: 'app.js', text }],
  tests: [{ id: '1', name: MARKUP }],
  mutants: () =>
    instrumented(text).mutants.map((mutant, index) => ({
      ...mutant,
      status: (['Killed', 'Survived', 'Pending'] as const)[index],
      coveredBy: ['1'],
      killedBy: index ? [] : ['1'],
    })),
};

test('the JSON report fits the standard schema', () => {
  const schema = createRequire(import.meta.url)('mutation-testing-report-schema/mutation-testing-report-schema.json');
  const validate = new Ajv({ validateFormats: false }).compile(schema);
  const json = mutationJson({ ...results, mutants: results.mutants() });
  validate(JSON.parse(json));
  expect(validate.errors).toBeNull();
  expect(json.slice(0, 512)).toContain('guirip-');
});

test("the HTML report needs no network, and shows the app's text as text", async ({ serve }) => {
  const html = mutationHtml({ ...results, mutants: results.mutants() });
  expect(html.slice(0, 512)).toContain('guirip-');
  const { url } = await serve('', { '/': (response) => response.setHeader('content-type', 'text/html').end(html) });
  await using browser = await launchBrowser(false);
  const page = await browser.newPage();
  const complaints: unknown[] = [];
  page.on('pageerror', (error) => complaints.push(error));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(`${url}#mutant/app.js`);
  await expect(page.locator('code')).toContainText(MARKUP);
  await page.goto(`${url}#test/suite`);
  await expect(page.getByText(MARKUP).first()).toBeVisible();
  await expect(page.locator('img')).toHaveCount(0);
  expect(complaints).toEqual([]);
});
