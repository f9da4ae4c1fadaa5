import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startBuilds } from '../../src/api/start-builds.ts';
import { onPorts } from '../../src/builds/ports.ts';
import { Repository, test } from './repository.ts';

/** Answers with the file that the path names. */
const SERVER = `import fs from 'node:fs';
  import http from 'node:http';
  http.createServer(({ url }, response) => response.end(url !== '/' && fs.existsSync('.' + url) ? fs.readFileSync('.' + url) : 'none'))
    .listen(process.env.PORT, '127.0.0.1');`;

/** What the base and the working tree have in each of the files, while they run. */
async function filesOf(
  repository: Repository,
  paths: string[],
  { env = {}, base = undefined, folder = '', ...server } = {},
) {
  const before = { folder: process.cwd(), env: process.env };
  repository.write({ '../serve.mjs': SERVER });
  process.chdir(join(repository.root, folder));
  process.env = { ...repository.env, ...env, SERVE: `node ${repository.scratch}/serve.mjs` };
  try {
    await using started = await startBuilds({
      base,
      webServer: { command: '$SERVE', url: 'http://127.0.0.1:$PORT', ...server },
    });
    const read = async (url: string) => (await (await fetch(url)).text()).trim();
    return await Promise.all(
      paths.map((path) => Promise.all([started.golden, started.candidate].map((url) => read(`${url}/${path}`)))),
    );
  } finally {
    process.chdir(before.folder);
    process.env = before.env;
  }
}

test('a build has nothing of an earlier one: no old output, generated code or data', async ({ repository }) => {
  repository.write({ 'app/pages/old': 'old', 'app/schema': 'one', 'app/data': 'seed' });
  repository.commit();
  const server = {
    folder: 'app',
    install: 'mkdir -p node_modules && cp schema node_modules/client',
    build: 'echo build >> $LOG && mkdir -p dist && cp pages/* dist',
    command: 'echo row >> data && echo row >> dist/data && $SERVE',
  };
  await filesOf(repository, [], server);
  repository.git('mv', 'app/pages/old', 'app/pages/new');
  repository.write({ 'app/schema': 'two', 'app/pages/untracked': 'untracked' });
  const paths = ['dist/old', 'dist/new', 'dist/untracked', 'node_modules/client', 'data', 'dist/data'];
  expect(await filesOf(repository, paths, server)).toEqual([
    ['old', 'none'],
    ['none', 'old'],
    ['none', 'untracked'],
    ['one', 'two'],
    ['seedrow', 'seedrow'],
    ['row', 'row'],
  ]);
  expect(repository.log).toHaveLength(3);
});

test('the base is built again when something that it is made from has changed', async ({ repository }) => {
  repository.write({
    'make.sh': 'echo build >> $LOG; echo $SHOP_NAME $(cat .env ../kit/name) > made',
    'package.json': '{ "dependencies": { "kit": "file:../kit" } }',
    '../kit/name': 'kit',
    '../shared.env': 'A=1 ',
  });
  repository.commit();
  rmSync(join(repository.root, '.env'));
  symlinkSync('../shared.env', join(repository.root, '.env'));
  symlinkSync('nowhere', join(repository.root, '.env.local'));
  const made = async (env) => (await filesOf(repository, ['made'], { build: 'sh make.sh', env }))[0][0];
  expect(await made({ SHOP_NAME: 'Ada', RUN_NUMBER: '1' })).toBe('Ada A=1 kit');
  expect([await made({ SHOP_NAME: 'Ada', RUN_NUMBER: '2' }), repository.log.length]).toEqual(['Ada A=1 kit', 3]);
  expect(await made({ SHOP_NAME: 'Bob' })).toBe('Bob A=1 kit');
  repository.write({ '../kit/name': 'set' });
  expect(await made({ SHOP_NAME: 'Bob' })).toBe('Bob A=1 set');
  repository.write({ '.env': 'A=2 ' });
  expect(await made({ SHOP_NAME: 'Bob' })).toBe('Bob A=2 set');
});

test('a submodule comes from the working tree, with its own changes', async ({ repository }) => {
  const theme = new Repository(repository.scratch, 'shop/vendor/theme');
  theme.write({ colour: 'red', font: 'serif' });
  theme.git('init');
  theme.commit();
  repository.write({ '.gitmodules': '[submodule "theme"]\npath = vendor/theme\nurl = ../theme.git\nignore = all' });
  repository.commit();
  theme.write({ colour: 'blue' });
  theme.commit();
  theme.write({ font: 'mono', '.env': 'A=1' });
  expect(
    await filesOf(
      repository,
      ['colour', 'font', '.env'].map((name) => `vendor/theme/${name}`),
    ),
  ).toEqual([
    ['red', 'blue'],
    ['serif', 'mono'],
    ['A=1', 'A=1'],
  ]);
});

test('a folder may have become a link, whose files are left alone', async ({ repository }) => {
  repository.write({ '../elsewhere/app.js': 'mine' });
  rmSync(join(repository.root, 'src'), { recursive: true });
  symlinkSync(join(repository.scratch, 'elsewhere'), join(repository.root, 'src'));
  for (const _ of [1, 2]) expect((await filesOf(repository, ['src/app.js']))[0][1]).toBe('mine');
});

test('a branch is not compared with itself where there is no main branch', async ({ repository }) => {
  repository.git('branch', '-m', 'production');
  repository.git('switch', '--detach');
  repository.write({ new: 'new' });
  repository.commit();
  await expect(filesOf(repository, [])).rejects.toThrow('Nothing says which branch is the base. Give it with --base');
  repository.git('branch', '-m', 'production', 'trunk');
  expect(await filesOf(repository, ['new'])).toEqual([['none', 'new']]);
});

test('a server below a shell has the time to clean up', async ({ repository }) => {
  const cleaning =
    "process.on('SIGTERM', () => setTimeout(() => process.exit(fs.appendFileSync(process.env.LOG, 'clean\\n')), 50));";
  repository.write({ 'slow.mjs': SERVER + cleaning });
  repository.commit();
  await filesOf(repository, [], { command: 'node slow.mjs; echo ended' });
  expect(repository.log).toEqual(['clean', 'clean']);
});

test("a failed build's lines have their paths, and no value of .env", async ({ repository }) => {
  repository.write({ '.env': 'SENTRY_DSN=4eC39HqLyjW\nDB_PASSWORD=abc12\nSIGNING_KEY="first-line\nsecond-line"' });
  const build = 'pwd; cut -d= -f2 .env; false';
  const { message } = await filesOf(repository, [], { build, env: { PWD: repository.root } }).catch((error) => error);
  expect(
    message
      .split('\n')
      .slice(1, -1)
      .map((line) => line.trim()),
  ).toEqual([repository.root, '_hidden_', '_hidden_', '"_hidden_', '_hidden_"']);
});

test('a port that only the url has is moved too', () => {
  const [{ url }] = onPorts([{ command: 'serve', port: 3000, url: 'http://localhost:4000/' }], [5000]);
  expect(url).toBe('http://localhost:5000/');
});
