import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { guirip } from '../cli/in-process.ts';
import { test } from '../support/product.ts';

test('what the app puts into its own secret fields reaches no file', async ({ serve }) => {
  const page = `<form onsubmit="fetch('/save', { method: 'POST', body: [...new FormData(this).values()] }); out.textContent = FAULTY; return false">
    <input type="password" readonly aria-label="Salasana" name="a" id="a" value="lime &amp; thyme"><input type="hidden" name="csrf" value="thyme-in-hiding">
    <label>Clé API <input readonly name="b" value="thyme-for-the-api"></label><button>Save</button></form>
    <button onclick="a.type = 'text'; out.textContent = 'It is ' + a.value">Show</button><p id="out">-</p>`;
  const [golden, faulty] = [await serve(page), await serve(page, {}, true)];
  expect((await guirip(`check ${golden.url} ${faulty.url} --criterion events --workers 1`)).status).toBe(1);
  const files = (await readdir(test.info().outputPath('.guirip'), { recursive: true, withFileTypes: true })).filter(
    (entry) => entry.isFile(),
  );
  const texts = await Promise.all(files.map(({ parentPath, name }) => readFile(join(parentPath, name), 'utf8')));
  expect(files.filter(({ name }, index) => name.endsWith('.zip') || texts[index].includes('thyme'))).toEqual([]);
  expect(texts.join()).toContain('_hidden_,_hidden_,_hidden_');
  expect(texts.join()).toContain('It is _hidden_');
});
