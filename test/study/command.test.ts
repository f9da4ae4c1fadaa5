import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { launchBrowser } from '../../src/browser/chromium/launch.ts';
import { matrixTestOf } from '../../src/faults/index.ts';
import { guirip, start, write } from '../cli/run.ts';
import { instrumented } from '../faults/run.ts';

const PAGE = `<button onclick="add()">Add</button><button onclick="undo()">Undo</button><p id="out"></p>
  <script>let n = 0;
  function add() { out.textContent = n > 0 ? 'again ' + n : 'once'; n++ }
  function undo() { if (n > 0) out.textContent = 'back to ' + --n; else out.textContent = 'nothing' }</script>`;

test('a hit or a kill counts for the event of the row that its step leads to', () => {
  const steps = ['open', 'copy', 'open', 'paste'].map((event) => ({ event }));
  const test = { row: ['copy', 'paste'], ran: ['copy', 'paste'], steps };
  const hits = new Map([
    ['0000000a:s0', 0],
    ['0000000a:r4', 1],
    ['0000000a:i4', 4],
    ['0000000a:d1', 3],
  ]);
  expect(matrixTestOf({ test, hits }, 'random walks', { '0000000a:4': 4 }, new Set(['0000000a:4']))).toMatchObject({
    costs: [4, 6, 8],
    reached: { '0000000a:4': 1 },
    killed: { '0000000a:4': 2 },
    covered: { statement: { '0000000a:s0': 0 }, decision: { '0000000a:d1': 2 } },
  });
});

test('steps after the last event that ran are paid for, and their kills count', () => {
  const test = { row: ['copy', 'paste'], ran: ['copy'], steps: ['copy', 'open'].map((event) => ({ event })) };
  expect(matrixTestOf({ test, hits: new Map() }, 'blind array', { f: 2 }, new Set())).toMatchObject({
    costs: [4, 6],
    killed: { f: 1 },
  });
});

test("a mutant's entry is the first statement of its own function", () => {
  const { mutants, entries, statements } = instrumented(`let a = 1 + 1;
    function outer() {
      if (a) {
        a = a * 2;
      }
      return () =>
        a / 2;
    }`);
  const lineOf = (original) => {
    const entry = entries[mutants.findIndex((mutant) => mutant.original === original)];
    return statements.find(({ hit }) => hit === entry)?.place.start.line;
  };
  expect(['1 + 1', 'a * 2', 'a / 2'].map(lineOf)).toEqual([undefined, 3, 7]);
});

test('a study that was stopped goes on with its pool, and draws what its data can carry', async () => {
  await write('app/index.html', PAGE);
  const progress = test.info().outputPath('.guirip/unfinished-study.json');
  const first = start('study app --budget 25s --workers 1');
  await expect
    .poll(() => existsSync(progress) && readFileSync(progress, 'utf8'), { timeout: 60_000 })
    .toEqual(expect.stringContaining('"study"'));
  first.kill('SIGINT');
  await once(first, 'close');
  const { tests } = JSON.parse(readFileSync(progress, 'utf8'));

  const { status, json, stderr } = await guirip('study app --budget 25s --workers 1 --json');
  expect([status, json.stats.tests]).toEqual([0, tests]);
  expect(stderr).not.toContain('Ripping');
  expect(json.results.filter(({ csv }) => !existsSync(test.info().outputPath(csv)))).toEqual([]);

  await using browser = await launchBrowser(false);
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error)).on('console', (message) => errors.push(message.text()));
  await page.goto(pathToFileURL(test.info().outputPath(json.report)).href);
  const drawn = json.results.filter(({ conclusive }) => conclusive);
  expect(drawn.length).toBeGreaterThan(0);
  await expect(page.locator('figure svg')).toHaveCount(drawn.length);
  expect(errors).toEqual([]);
});
