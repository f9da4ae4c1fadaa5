import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { parse } from 'yaml';
import { MAIN, Repository, test } from './repository.ts';

test('finds an uncommitted regression, touches nothing, builds the base once, and is green once approved', async ({
  repository,
}) => {
  repository.write({ 'notes.txt': 'For later' });
  repository.git('stash', '--include-untracked');
  repository.breakSave();
  const stateOfGit = () => [
    ...['stash list', 'worktree list', 'for-each-ref', '--no-optional-locks status --short'].map((line) =>
      repository.git(...line.split(' ')),
    ),
    ...['.git/index', '.git/config', '.gitignore'].map((path) => repository.read(path)),
  ];
  const before = stateOfGit();

  const first = await repository.guirip('check');
  expect(first.status, first.stderr).toBe(1);
  const title = 'On "Shop" at /, after click button "Save": text: expected "Saved", got "Lost"';
  expect((first.stdout + first.stderr).split(title)).toHaveLength(2);
  expect([stateOfGit(), repository.servers.length, repository.running]).toEqual([before, 2, []]);
  expect(readdirSync(repository.env.GUIRIP_CACHE, { recursive: true }).filter((path) => path.endsWith('.env'))).toEqual(
    [],
  );

  const [, replay] = /Replay: guirip (replay --finding \w+)\n/.exec(first.stdout);
  expect((await repository.guirip(replay)).status).toBe(1);
  expect((await repository.guirip('approve')).status).toBe(0);
  expect(parse(repository.read('guirip-approvals.yaml')).approved).toMatchObject([
    { title, differences: [{ expected: 'Saved', actual: 'Lost' }] },
  ]);
  const green = await repository.guirip('check --json');
  expect([green.status, JSON.parse(green.stdout).approved.length]).toEqual([0, 1]);
  expect(repository.log.filter((line) => line === 'build')).toHaveLength(1 + 3);

  repository.write({ 'src/app.js': repository.read('src/app.js').replace('Lost', 'Gone') });
  expect((await repository.guirip('check')).status).toBe(1);
});

test('a branch is compared with where it left the base, or with --base', async ({ repository }) => {
  repository.git('switch', '-c', 'feature');
  repository.write({ 'notes.txt': 'Harmless' });
  repository.commit();
  repository.git('switch', 'main');
  repository.breakSave();
  repository.commit();
  repository.git('switch', 'feature');
  expect((await repository.guirip('check')).status).toBe(0);
  repository.git('switch', 'main');
  expect((await repository.guirip('check --base HEAD~1')).status).toBe(1);
  expect((await repository.guirip('check --base nowhere')).stderr).toContain(
    'The base nowhere is not in this repository',
  );
});

for (const signal of ['SIGINT', 'SIGKILL'] as const)
  test(`${signal} leaves no server running`, async ({ repository }) => {
    repository.write({ 'guirip.yaml': repository.read('guirip.yaml').replace('serve.mjs', 'serve.mjs & wait') });
    const child = repository.start([MAIN, 'check', '--criterion', 'covering-array', '--length', '100']);
    await expect.poll(() => repository.running.length, { timeout: 30_000, intervals: [20] }).toBe(2);
    child.kill(signal);
    await once(child, 'close');
    await expect.poll(() => repository.running).toEqual([]);
  });

test('a failed build gets its last lines with no secret, and stops the other', async ({ repository }) => {
  repository.write({ 'build.mjs': "console.error('No module for hush-hush-1234'); process.exit(3)" });
  const { status, stderr } = await repository.guirip('check');
  expect([status, repository.running]).toEqual([2, []]);
  expect(stderr).toMatch(
    /In the working tree, "node build.mjs" ended with exit code 3\.\n {2}No module for _hidden_\nMend that/,
  );
  expect(stderr).not.toContain('hush');
});

test('a secret of .env that the app shows is in no report', async ({ repository }) => {
  repository.write({
    '.env': 'STRIPE_KEY=sk_live_4eC39Hq',
    'build.mjs': repository.read('build.mjs').replace("fs.readFileSync('.env')", "'Welcome'"),
  });
  repository.commit();
  repository.write({
    'build.mjs': repository.read('build.mjs').replace("'Welcome'", "'No use: ' + fs.readFileSync('.env').subarray(11)"),
  });
  const { stdout, stderr } = await repository.guirip('check --criterion events --json');
  expect(JSON.parse(stdout).findings[0].differences[0].actual).toBe('No use: _hidden_');
  const files = readdirSync(join(repository.root, '.guirip'), { recursive: true, withFileTypes: true });
  const texts = files.filter((one) => one.isFile()).map((one) => readFileSync(join(one.parentPath, one.name), 'utf8'));
  expect([stdout, stderr, ...texts].filter((text) => text.includes('4eC39Hq'))).toEqual([]);
});

test('a busy port is named as the cause', async ({ repository }) => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  repository.write({ 'serve.mjs': repository.read('serve.mjs').replace('process.env.PORT', taken.address().port) });
  const { stderr } = await repository.guirip('check');
  taken.close();
  expect(stderr).toMatch(/EADDRINUSE.*Its port is busy\. Each build gets a port of its own/s);
});

test('a shallow clone is told to fetch, which the action does before it annotates the change', async ({
  repository,
}) => {
  repository.git('switch', '-c', 'feature');
  repository.breakSave();
  repository.commit();
  const clone = new Repository(repository.scratch, 'clone');
  repository.git('clone', '--depth=1', `file://${repository.root}`, clone.root);
  clone.write({ '.env': 'A=1' });
  expect((await clone.guirip('check')).stderr).toMatch(/since the clone is shallow\. Run "git fetch --unshallow/);

  mkdirSync(join(clone.root, 'node_modules'));
  symlinkSync(resolve('.'), join(clone.root, 'node_modules/guirip'));
  const summary = join(repository.scratch, 'summary.md');
  const env = { GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary, INPUT_BUDGET: '1m' };
  const elsewhere = await clone.node([resolve('action/check.mjs')], { ...env, INPUT_ARGS: '--out reports' });
  expect([elsewhere.status, elsewhere.stdout]).toEqual([2, expect.stringContaining('Take --out out')]);
  const { status, stdout, stderr } = await clone.node([resolve('action/check.mjs')], env);
  expect([status, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(
    /^::error file=src\/app\.js,line=[12],title=guirip finding \w{8}::On "Shop".*%0A1\. click button "Save"$/m,
  );
  expect(readFileSync(summary, 'utf8')).toMatch(/1 finding.*`the working tree` against `origin\/main at \w{7}`/s);
});

test('init goes by package.json and the lockfile, and check installs a package from beside the repository', async ({
  repository,
}) => {
  repository.git('rm', '--quiet', 'guirip.yaml');
  const scripts = { build: 'node build.mjs && node node_modules/kit/index.js', start: 'node serve.mjs' };
  repository.write({
    '../kit/package.json': '{ "name": "kit", "version": "1.0.0" }',
    '../kit/index.js': '',
    'package.json': JSON.stringify({ scripts, dependencies: { kit: 'file:../kit' } }),
  });
  repository.commit();
  repository.breakSave();
  await repository.guirip('init');
  const webServer = { install: 'npm install --include=dev', build: 'npm run build', command: 'npm run start' };
  expect(parse(repository.read('guirip.yaml'))).toEqual({ webServer });
  const { status, stderr } = await repository.guirip('check --criterion events --workers 1');
  expect([status, existsSync(join(repository.root, 'node_modules'))], stderr).toEqual([1, false]);
});

test("init takes a Playwright config's server and settings, and none of its environment", async ({ repository }) => {
  repository.git('rm', '--quiet', 'guirip.yaml');
  repository.write({
    'pnpm-lock.yaml': '',
    'package.json': JSON.stringify({ scripts: { dev: 'vite', build: 'vite build' } }),
    'playwright.config.ts': `const port: number = 5173;
      export default { use: { locale: 'de-DE', baseURL: 'https://staging.example/shop' }, webServer: { command: 'pnpm dev', url: 'http://localhost:' + port, env: { MODE: 'test', PLACE: process.env.LOG } } };`,
  });
  await repository.guirip('init');
  expect(parse(repository.read('guirip.yaml'))).toEqual({
    page: { locale: 'de-DE' },
    webServer: {
      install: 'pnpm install --frozen-lockfile',
      command: 'pnpm dev --host 127.0.0.1 --port $PORT --strictPort',
      url: 'http://127.0.0.1:$PORT/',
      env: { MODE: 'test' },
    },
  });
});
