import { exec } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { loadConfig } from '../src/config/load.ts';
import { readModel, readSuite } from '../src/store/index.ts';
import { readInputs } from '../src/store/inputs.ts';
import { write } from './cli/run.ts';
import { test } from './support/site.ts';

const MAIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const APP = `<button id="save">Save</button><p id="out"></p>
  <script>save.onclick = () => { out.textContent = FAULTY ? 'Lost' : 'Saved' }</script>`;
const SAMPLE_ID = '5d1c09ae';

function blocksOf(page: string, language: string) {
  return [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );
}

for (const page of PAGES) {
  const lines = [...blocksOf(page, 'sh'), ...blocksOf(page, 'yaml')].flatMap((code) =>
    [...code.matchAll(/^(?:\s*- run: )?(?:npx )?guirip (.*)/gm)].map(([, line]) => line),
  );
  if (lines.length === 0) continue;

  test(`the commands of ${page} work in their order`, async ({ serve }) => {
    const inFolder = (path: string) => test.info().outputPath(path);
    for (const folder of ['old', 'base/dist', 'new', 'dist'])
      await write(`${folder}/index.html`, APP.replace('FAULTY', String(['new', 'dist'].includes(folder))));
    await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
    // A file that a page shows says its name in its first line.
    for (const code of [...blocksOf(page, 'yaml'), ...blocksOf(page, 'js')]) {
      const name = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(code)?.[1];
      if (name) await write(name, code);
    }

    for (const line of lines) {
      let typed = line;
      for (const [address] of line.matchAll(/(https?:\/\/)?(shop\.example|localhost:\d+)\/?/g))
        typed = typed.replace(address, (await serve(APP)).url);
      if (typed.includes(SAMPLE_ID))
        typed = typed.replace(
          SAMPLE_ID,
          JSON.parse(readFileSync(inFolder('.guirip/result.json'), 'utf8')).findings[0].id,
        );
      const { code, stderr } = await new Promise((resolve) =>
        exec(`"${process.execPath}" "${MAIN}" ${typed}`, { cwd: inFolder('') }, (error, _stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stderr }),
        ),
      );
      expect([0, 1], `guirip ${line}\n${stderr}`).toContain(code);
    }
  });
}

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
    [...readFileSync(page, 'utf8').matchAll(/\]\(([^):#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? new URL(path, new URL(page, `file://${process.cwd()}/`)) : page;
      if (!existsSync(target)) return `${page} ${link}`;
      const headings = [...readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, words]) =>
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
