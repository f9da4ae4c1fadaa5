import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

/** A session's type or factory, or a quoted command or event such as `Page.navigate`. */
const PROTOCOL = /CDPSession|\b(send|on|once)\(\s*['"`][A-Z]\w+\.[a-z]\w+['"`]/;

test('only src/browser/chromium names the DevTools protocol', () => {
  const sources = ['src', 'ripper', 'replayer', 'oracles'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  );
  const naming = sources.filter((file) => PROTOCOL.test(readFileSync(file, 'utf8')));
  expect(naming).toContain('src/browser/chromium/keyboard.ts');
  expect(naming.filter((file) => !file.startsWith('src/browser/chromium/'))).toEqual([]);
});
