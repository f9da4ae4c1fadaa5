import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { mergeMutations } from '../../src/api/run/merging.ts';
import { evenlyMixed, shareOf } from '../../src/model/shard.ts';
import { guirip, write } from '../cli/run.ts';

const page = (isFaulty) => `<button id="add">Add</button><button id="save">Save</button><p id="sum"></p><p id="out"></p>
  <script>let n = 0; add.onclick = () => { sum.textContent = ++n + ${isFaulty} * (n > 1) };
  save.onclick = () => { out.textContent = ${isFaulty} ? 'Lost' : 'Saved' }</script>`;

const KEY = 'k7Qm2ZxV9rT4bW8nLp3sYd6H';

const sum = (values) => values.reduce((all, value) => all + value, 0);
const at = (path: string) => test.info().outputPath(path);
const costs = fc.array(fc.integer({ min: 4, max: 40 }), { maxLength: 300, size: 'max' });

async function prepare(rows: string[]) {
  await write('old/index.html', page(false));
  await write('new/index.html', page(true));
  await write('guirip.yaml', 'workers: 1');
  await guirip('rip old');
  const lines = rows.map((row) => `  - [${row}]\n`).join('');
  await write('.guirip/suite.yaml', `format: guirip-suite\nversion: 1\nrows:\n${lines}...\n`);
}

test('shards take each item once, and differ by no more than one item costs', () => {
  fc.assert(
    fc.property(costs, fc.integer({ min: 1, max: 9 }), (all, count) => {
      const shares = Array.from({ length: count }, (_, n) => shareOf(all, { index: n + 1, count }));
      expect(shares.flat().sort((a, b) => a - b)).toEqual([...all.keys()]);
      const loads = shares.map((share) => sum(share.map((position) => all[position])));
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(40);
    }),
    { seed: 1 },
  );
});

test("in the order for Playwright's shards, stretches of equally many tests cost about the same", () => {
  const shortFirst = Array.from({ length: 400 }, (_, n) => (n < 200 ? 1 : n < 360 ? 10 : 40));
  const mixed = evenlyMixed(shortFirst, (cost) => cost);
  const loads = [0, 100, 200, 300].map((start) => sum(mixed.slice(start, start + 100)));
  expect(sum(loads)).toBe(sum(shortFirst));
  expect(Math.max(...loads) / Math.min(...loads)).toBeLessThan(1.1);
});

test('shards of a record and of a replay merge into what one run gives', async () => {
  await prepare(['Add', 'Add, Add, Add', 'Save', 'Add, Add', 'reload, Save', 'Add, reload, Add, Add']);
  await guirip('record old');
  const whole = readFileSync(at('.guirip/recording.jsonl'), 'utf8');
  rmSync(at('.guirip/recording.jsonl'));
  for (const index of [1, 2]) await guirip(`record old --shard ${index}/2`);
  expect((await guirip('merge --json')).json.stats.tests).toBe(6);
  expect(readFileSync(at('.guirip/recording.jsonl'), 'utf8')).toBe(whole);
  rmSync(at('.guirip/shards'), { recursive: true });

  const { json: unsharded } = await guirip('replay new --json');
  const first = await guirip('replay new --shard 1/2 --json');
  const refusal = async (line = '') => (await guirip(`merge ${line} --json`)).json.error.message;
  expect(await refusal()).toMatch(/missing. Run "guirip replay" with --shard 2\/2/);
  const second = await guirip('replay new --shard 2/2 --json');
  expect([first, second].map(({ json }) => [json.stats.tests, json.findings.length])).toEqual([
    [3, 2],
    [3, 1],
  ]);
  const { status, json } = await guirip('merge --json');
  expect([status, json.findings, json.coverage]).toEqual([1, unsharded.findings, unsharded.coverage]);
  expect(json.findings).toHaveLength(2);
  expect([json.pages, json.stats.steps]).toEqual([unsharded.pages, unsharded.stats.steps]);
  expect(json.pages).toMatchObject([{ route: '/', reached: true }]);
  expect(readFileSync(at(json.findings[0].spec), 'utf8')).toContain("getByRole('button'");

  cpSync(at('.guirip/shards/replay-2-of-2.json'), at('copy/replay-2-of-2.json'));
  expect(await refusal('.guirip/shards copy')).toMatch(/^Shard 2\/2 is there twice/);
  await guirip('replay old --shard 2/2');
  expect(await refusal()).toMatch(/differ in their build/);
});

test("record shards are summed up by today's config, which all must share", async () => {
  await prepare(['Add', 'Add, Add']);
  await write('guirip.yaml', 'workers: 1\nexclude: Save');
  const { json: unsharded } = await guirip('record old --json');
  for (const index of [1, 2]) await guirip(`record old --shard ${index}/2`);
  const files = readdirSync(at('.guirip/shards')).map((name) => `.guirip/shards/${name}`);
  const { json } = await guirip(`merge ${files.join(' ')} --json`);
  expect(json.skipped).toContainEqual({ event: 'click button "Save"', reason: 'the config excludes it' });
  expect([json.coverage, json.skipped]).toEqual([unsharded.coverage, unsharded.skipped]);

  expect((await guirip('merge --min-score 50%')).stderr).toMatch(/Give their minimum with --min-coverage/);
  expect((await guirip('record old --shard 1/2 --min-coverage 50%')).stderr).toMatch(/minimum to "guirip merge"/);
  await guirip('record old --shard 2/2 --writes allow');
  expect((await guirip('merge')).stderr).toMatch(/differ in their config/);
});

test("a mutant's verdict is that of the shard which tried it", () => {
  const part = (index, statuses) => ({
    shard: { index, count: 2 },
    tests: [],
    mutation: {
      mutants: statuses.map((status, number) => ({ id: `m${number}`, number, status })),
      seeded: [],
      stats: { events: 0, seconds: 0 },
    },
  });
  const { mutants } = mergeMutations([part(1, ['Killed', 'NoCoverage']), part(2, ['NoCoverage', 'Survived'])]);
  expect(mutants.map(({ status }) => status)).toEqual(['Killed', 'Survived']);
});

test('shards of a mutation run merge into its verdicts, and need a recording', async () => {
  await prepare(['Add, Add, Save']);
  await write('old/index.html', page(false).replace('let n', `const apiKey = '${KEY}'; let n`));
  expect((await guirip('mutate old --shard 1/2')).stderr).toMatch(/All shards need a recording/);
  const { json: unsharded } = await guirip('mutate old --json');
  for (const index of [1, 2]) await guirip(`mutate old --shard ${index}/2`);
  const { json } = await guirip('merge --json');
  expect(readFileSync(at('.guirip/shards/mutate-1-of-2.json'), 'utf8')).not.toContain(KEY);
  expect(unsharded.mutants.killed).toBeGreaterThan(2);
  expect([json.mutants, json.score, json.survivors]).toEqual([unsharded.mutants, unsharded.score, unsharded.survivors]);
});
