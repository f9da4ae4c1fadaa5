import { writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { loadConfig } from '../../src/config/load.ts';
import { readRows, readSuite } from '../../src/store/index.ts';
import { readInputs } from '../../src/store/inputs.ts';

async function saved(text: string) {
  await writeFile(test.info().outputPath('file.yaml'), text);
  return test.info().outputPath('file.yaml');
}

const tower = (level) =>
  `a0: &a0 {k: x}\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} ${level(Array(9).fill(`*a${n}`))}\n`).join('')}`;

const TOO_LARGE = {
  nested: tower((aliases) => `[${aliases}]`),
  merged: `%YAML 1.1\n---\n${tower((aliases) => `{<<: [${aliases}]}`)}`,
  endless: 'groups: &all\n  a: *all\n',
  wide: `rows: [&row [${Array(1000).fill('x')}], ${Array(1000).fill('*row')}]\n`,
};

for (const read of [loadConfig, readSuite, readRows, readInputs]) {
  test(`${read.name} refuses aliases that stand for too much`, async () => {
    for (const text of Object.values(TOO_LARGE))
      await expect(read(await saved(text))).rejects.toThrow(/file.yaml:\d+: its aliases stand for more than 500,000/);
  });
}

test('too many aliases, and too many levels, are refused', async () => {
  await expect(loadConfig(await saved(`exclude: [&x x, ${Array(20_000).fill('*x')}]`))).rejects.toThrow(
    'more than 20,000 anchors and aliases',
  );
  await expect(loadConfig(await saved(`exclude: ${'['.repeat(150)}${']'.repeat(150)}`))).rejects.toThrow(
    'more than 100 levels',
  );
});

test('a list that is used twice is read twice', async () => {
  expect(await loadConfig(await saved('exclude: &risky [Pay, Send]\ngroups: { risky: *risky }'))).toMatchObject({
    exclude: ['Pay', 'Send'],
    groups: { risky: ['Pay', 'Send'] },
  });
});
