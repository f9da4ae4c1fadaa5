import { readFile, writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { readSuite } from '../../src/store/index.ts';
import { SuiteDocument } from '../../src/store/suite-document.ts';
import { suites } from './arbitraries.ts';

const path = () => test.info().outputPath('suite.yaml');
const HEAD = 'format: guirip-suite\nversion: 1\n';

async function changed(text: string, change: (document: SuiteDocument) => void) {
  await writeFile(path(), text);
  const document = await SuiteDocument.open(path());
  change(document);
  await document.save();
  return readFile(path(), 'utf8');
}

async function generated(suite) {
  const document = SuiteDocument.empty(path());
  document.replaceGenerated(suite);
  await document.save();
  return readFile(path(), 'utf8');
}

const renaming = (item: string) => ({ Save: 'click "Store, now"', Help: undefined, Open: 'Open' })[item];

test('a generated suite that is generated again is as if it were new', async () => {
  await fc.assert(
    fc.asyncProperty(suites, suites, async (first, second) => {
      const text = await changed(await generated(first), (document) => document.replaceGenerated(second));
      expect(await readSuite(path())).toEqual(second);
      expect((await SuiteDocument.open(path())).userRows).toEqual([]);
      expect(text.split('\n').sort()).toEqual((await generated(second)).split('\n').sort());
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('rows that were added, edited or commented on stay, and come first', async () => {
  const text = (await generated({ rows: [['a'], ['b'], ['c'], ['d'], ['e'], ['f']] }))
    .replace('  - [a]', '  # above\n  - [a]')
    .replace('[c]', '[c, c]')
    .replace(/\[e\].*/, '$& # beside')
    .replace(/\.\.\.\n$/, '  - [mine]\n...\n')
    .replaceAll('\n', '\r\n');
  const after = await changed(text, (document) => document.replaceGenerated({ rows: [['x'], ['mine']] }));
  expect((await readSuite(path())).rows).toEqual([['a'], ['c', 'c'], ['e'], ['mine'], ['x']]);
  expect(after).toMatch(/# above\n {2}- \[a\].*\n.*\n {2}- \[e\].*# beside\n/);
});

const COMMENTED = `# c1

format: guirip-suite # c2
version: 1
# c3
criterion: t-cover # c4
strength: 2 # c5
rows: # c6
  # c7
  - &first [Open, &save Save, Help] # c8
  - *first # c9
  # c10
  - - *save # c11
    # c12
    - Help # c13
    - Open
  - [Help] # c14
  - [Help]
  - [
      Save, # c15
      Open,
    ]
  # c16
# c17
...
# c18
`;
const commentsIn = (text: string) => text.match(/# c\d+/g)?.sort();

test('a new suite keeps every comment and row of a hand-written one', async () => {
  await writeFile(path(), COMMENTED);
  const { rows } = await readSuite(path());
  const text = await changed(COMMENTED, (document) => document.replaceGenerated({ strength: 3, rows: [['x']] }));
  expect(commentsIn(text)).toEqual(commentsIn(COMMENTED));
  expect(await readSuite(path())).toEqual({ strength: 3, rows: [...rows, ['x']] });
});

test('renaming and removing events keeps every comment, through aliases too', async () => {
  const text = await changed(COMMENTED, (document) => {
    document.rename(renaming);
    document.add([['New']]);
  });
  const store = renaming('Save');
  expect(commentsIn(text)).toEqual(commentsIn(COMMENTED));
  expect((await SuiteDocument.open(path())).userRows).toEqual([
    ['Open', store],
    ['Open', store],
    [store, 'Open'],
    [],
    [store, 'Open'],
    ['New'],
  ]);
});

test('generated rows are still generated after a renaming', async () => {
  await changed(await generated({ rows: [['Save', 'Open'], ['Help']] }), (document) => {
    document.rename(renaming);
    document.add([['New']]);
  });
  const { rows, userRows } = await SuiteDocument.open(path());
  expect([rows, userRows]).toEqual([[[renaming('Save'), 'Open'], ['New']], []]);
});

for (const [how, text] of Object.entries({
  'on one line': `${HEAD}rows: [[Save]]\n...\n`,
  'as JSON': '{"format": "guirip-suite", "version": 1, "rows": [["Save"]]}\n...\n',
  'with no closing line': `${HEAD}rows:\n- [Save]\n`,
})) {
  test(`rows are added to a suite that is written ${how}`, async () => {
    const after = await changed(text, (document) => document.replaceGenerated({ rows: [['x']] }));
    expect(after).toMatch(/^ {2}- \[x\] # generated \w+$/m);
    expect((await readSuite(path())).rows).toEqual([['Save'], ['x']]);
  });
}

test('a suite with empty keys has no rows, and keeps its comments', async () => {
  const text = `${HEAD}strength: # c1\nrows: # c2\n  # c3\n# c4\n...\n`;
  await writeFile(path(), text);
  expect(await readSuite(path())).toEqual({ rows: [] });
  const after = await changed(text, (document) => document.replaceGenerated({ strength: 2, rows: [['x']] }));
  expect([commentsIn(after), await readSuite(path())]).toEqual([commentsIn(text), { strength: 2, rows: [['x']] }]);
  expect((await SuiteDocument.open(path())).userRows).toEqual([]);
});

test('a wrong version is named', async () => {
  await writeFile(path(), 'format: guirip-suite\nversion: "1"\nrows: []\n...\n');
  await expect(readSuite(path())).rejects.toThrow("version: give a number, not '1'");
});

test('in a suite of 0.1.0, rows with a short name or a comment stay', async () => {
  const text = `# One test a line. The steps that enable and reach each event are added while recording.

${HEAD}rows:
  - [click button "Old", go back, reload]
  - [click button "Old"] # mine
  - [Save]
...
`;
  await changed(text, (document) => document.replaceGenerated({ rows: [['reload']] }));
  const { rows, isUnmarked } = await SuiteDocument.open(path());
  expect([rows, isUnmarked]).toEqual([[['click button "Old"'], ['Save'], ['reload']], false]);
});
