import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { z } from 'zod';
import { createProgram } from '../src/cli/program.ts';
import { loadConfig } from '../src/config/load.ts';
import { configSchema } from '../src/config/schema.ts';
import { readModel, readSuite } from '../src/store/index.ts';
import { readInputs } from '../src/store/inputs.ts';
import { guirip } from './cli/in-process.ts';
import { write } from './cli/run.ts';
import { test } from './support/site.ts';

const PAGES = [
  ...readdirSync('.').filter((name) => name.endsWith('.md')),
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const app = (status: string) => `<button id="save">Save</button><p id="out"></p>
  <script>save.onclick = () => { out.textContent = '${status}' }</script>`;
const SAMPLE_ID = '5d1c09ae';

function blocksOf(page: string, language: string) {
  return [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );
}

function proseOf(page: string | URL) {
  return readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');
}

for (const page of PAGES) {
  const lines = [...blocksOf(page, 'sh'), ...blocksOf(page, 'yaml')].flatMap((code) =>
    [...code.matchAll(/^(?:\s*- run: )?(?:npx )?guirip (.*)/gm)].map(([, line]) => line),
  );
  if (lines.length === 0) continue;

  test(`the commands of ${page} work in their order`, async ({ serve }) => {
    const inFolder = (path: string) => test.info().outputPath(path);
    for (const folder of ['old', 'base/dist', 'new', 'dist'])
      await write(`${folder}/index.html`, app(['new', 'dist'].includes(folder) ? 'Lost' : 'Saved'));
    await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
    // A file that a page shows says its name in its first line.
    for (const code of [...blocksOf(page, 'yaml'), ...blocksOf(page, 'js')]) {
      const name = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(code)?.[1];
      if (name) await write(name, code);
    }

    for (const line of lines) {
      // An example exits with 0, unless its comment names another code.
      const [command, comment = ''] = line.split(/\s+# /);
      const expected = Number(/exit code (\d)/.exec(comment)?.[1] ?? 0);
      let typed = command;
      for (const [address] of command.matchAll(/(https?:\/\/)?(shop\.example|localhost:\d+)\/?/g))
        typed = typed.replace(address, (await serve(app('Saved'))).url);
      if (typed.includes(SAMPLE_ID))
        typed = typed.replace(
          SAMPLE_ID,
          JSON.parse(readFileSync(inFolder('.guirip/result.json'), 'utf8')).findings[0].id,
        );
      const { status, stdout, stderr } = await guirip(typed);
      expect(status, `guirip ${line}\n${stdout}${stderr}`).toBe(expected);
    }
  });
}

test('the programs of the library page work in their order', async () => {
  for (const folder of ['old', 'base', 'new'])
    await write(`${folder}/dist/index.html`, app(folder === 'new' ? 'Lost' : 'Saved'));
  const printed = [];
  for (const code of blocksOf('docs/reference/library.md', 'ts')) {
    await write('program.mjs', code.replace("'guirip'", `'${new URL('../dist/src/index.js', import.meta.url)}'`));
    printed.push(
      (
        await promisify(execFile)(process.execPath, ['program.mjs'], {
          cwd: test.info().outputPath(),
          env: { ...process.env, FORCE_COLOR: '0' },
        })
      ).stdout,
    );
  }
  const expected = [/^\w{8} .*Lost/, /Lost/, /^1 .*suite-1\.spec\.ts/, /^rip 0\n[^"]*check \d+\n$/, /Lost/];
  expect(printed).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('the configs and stored files that the docs show are valid', async () => {
  const shown = PAGES.flatMap((page) => blocksOf(page, 'yaml')).filter((code) => !/^(name:|# \S+\n)/.test(code));
  expect(shown.length).toBeGreaterThan(5);
  for (const code of shown) {
    await write('shown.yaml', code);
    const read = code.includes('guirip-model')
      ? readModel
      : code.includes('guirip-suite')
        ? readSuite
        : /^(partitions|requirements):/.test(code)
          ? readInputs
          : loadConfig;
    await read(test.info().outputPath('shown.yaml'));
  }
});

test('the links between the docs lead somewhere', () => {
  const broken = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\(([^):#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? new URL(path, new URL(page, `file://${process.cwd()}/`)) : page;
      if (!existsSync(target)) return `${page} ${link}`;
      const headings = [...proseOf(target).matchAll(/^#+ (.*)/gm)].map(([, words]) =>
        words
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
      return anchor && !headings.includes(anchor) ? `${page} ${link}` : [];
    }),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const readme = proseOf('README.md');
  expect(PAGES.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`))).toEqual([]);
});

test('the messages that the docs explain are in the source', () => {
  const source = ['src', 'ripper', 'replayer', 'oracles']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith('.ts'))
    .map((path) => readFileSync(path, 'utf8'));
  // They are the code spans in the first column of these pages' tables.
  const messages = ['docs/troubleshooting.md', 'docs/guides/missed-pages.md']
    .flatMap((page) => proseOf(page).match(/^\| `[^|]*/gm))
    .flatMap((cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, message]) => message));
  expect(messages.length).toBeGreaterThan(50);
  const isIn = (text: string, message: string) => message.split('…').every((words) => text.includes(words.trim()));
  expect(messages.filter((message) => !source.some((text) => isIn(text, message)))).toEqual([]);
});

test('the reference has every command, flag and config key', () => {
  const { commands } = createProgram();
  const reference = proseOf('docs/reference/commands.md');
  const withOwnPages = reference + proseOf('docs/reference/inputs.md') + proseOf('docs/guides/scoring.md');
  const keysOf = ({ properties = {} }) => Object.keys(properties);
  const { properties } = z.toJSONSchema(configSchema, { io: 'input' });
  const keys = Object.entries(properties).flatMap(([key, schema]) =>
    keysOf(schema).length > 0 ? keysOf(schema).map((inner) => `${key}.${inner}`) : key,
  );
  const missing = (text: string, names: string[]) => names.filter((name) => !new RegExp(`\`${name}[\` ]`).test(text));
  expect([
    ...missing(
      reference,
      commands.map((command) => command.name()),
    ),
    ...missing(
      withOwnPages,
      commands.flatMap(({ options }) => options.map(({ long }) => long)),
    ),
    ...missing(proseOf('docs/reference/config.md'), keys),
  ]).toEqual([]);
});

test('the notices have the licences of what is bundled', () => {
  const notices = readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8');
  for (const name of ['preact', '@dagrejs/dagre', '@observablehq/plot', 'd3-scale', 'mutation-testing-elements'])
    expect(notices).toContain(readFileSync(`node_modules/${name}/LICENSE`, 'utf8').trim());
});

test('the notices have what the installed mutation viewer embeds', () => {
  const notices = readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8');
  const viewer = JSON.parse(readFileSync('node_modules/mutation-testing-elements/package.json', 'utf8'));
  expect(notices).toContain(`mutation-testing-elements ${viewer.version} comes prebuilt`);
  for (const name of ['lit', 'prismjs', 'rxjs', 'tailwindcss'])
    expect(notices).toContain(`\n${name} ${viewer.devDependencies[name]}, `);
});
