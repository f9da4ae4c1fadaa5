import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';

const SOURCE = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'README.md',
  'action',
  'action.yml',
  'scripts',
  'src',
  'ripper',
  'replayer',
  'oracles',
];
const APP = `<button onclick="textContent = 'WORD'; disabled = true">Save</button>`;
const PROGRAM = `import { type Finding, generate, snapshot } from 'guirip';
  import { recordedTests } from 'guirip/playwright';
  export const none: Finding[] = [];
  const { observation } = await snapshot('old');
  console.log(observation.state[1]?.name, String(generate(['a'], { criterion: 'events' }).rows), typeof recordedTests);
  // @ts-expect-error The types have arrived if this is one.
  export const wrong: typeof snapshot = 1;`;

// npm tells its scripts of the project that they run in, and these installs are other projects'.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
);
const run = (cwd: string, command: string, ...args: string[]) => promisify(execFile)(command, args, { cwd, env });

const test = base.extend({
  /** A copy of the source with no build, in a folder outside the project. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  source: async ({}, use) => {
    const root = await mkdtemp(join(tmpdir(), 'guirip-package-'));
    for (const path of SOURCE) await cp(path, join(root, 'source', path), { recursive: true });
    await use(join(root, 'source'));
    await rm(root, { recursive: true });
  },
});

test.describe.configure({ timeout: 400_000 });

async function installsAndWorks(source: string, specifier: string) {
  const project = join(source, '..', 'project');
  for (const [build, word] of [
    ['old', 'Saved'],
    ['new', 'Lost'],
  ]) {
    await mkdir(join(project, build), { recursive: true });
    await writeFile(join(project, build, 'index.html'), APP.replace('WORD', word));
  }
  await writeFile(join(project, 'package.json'), '{ "type": "module" }');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specifier.split(' '));
  const before = await readdir(project);

  const checked = await run(
    project,
    'npx',
    ...'guirip check old new --criterion events --workers 1 --out out --json'.split(' '),
  ).catch((failure) => failure);
  const { findings, report } = JSON.parse(checked.stdout);
  expect([checked.code, findings.length]).toEqual([1, 1]);
  expect(await readFile(join(project, report), 'utf8')).toContain('<script');
  expect((await readdir(project)).sort()).toEqual([...before, 'out'].sort());
  expect(existsSync(join(project, 'node_modules/guirip/dist/config.schema.json'))).toBe(true);
  expect(existsSync(join(project, 'node_modules/guirip/action.yml'))).toBe(true);

  await writeFile(join(project, 'program.ts'), PROGRAM);
  const types = ['--types', 'node', '--typeRoots', resolve('node_modules/@types')];
  await run(
    project,
    process.execPath,
    resolve('node_modules/typescript/bin/tsc'),
    'program.ts',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    ...types,
  );
  expect((await run(project, process.execPath, 'program.js')).stdout).toBe('Save a function\n');
}

test('the file that npm pack makes installs into an empty project, and works there', async ({ source }) => {
  // That packing builds is shown by the install from git, which packs too.
  await cp('dist', join(source, 'dist'), { recursive: true });
  await run(source, 'npm', 'pkg', 'delete', 'scripts.prepare');
  await run(source, 'npm', 'pack');
  await installsAndWorks(
    source,
    join(
      source,
      (await readdir(source)).find((name) => name.endsWith('.tgz')),
    ),
  );
});

test('a git URL installs into an empty project, and works there', async ({ source }) => {
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(
    source,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  await installsAndWorks(source, `--allow-git=root git+file://${source}`);
});
