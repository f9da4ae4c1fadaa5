import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Chalk } from 'chalk';
import fc from 'fast-check';
import { inputs } from '../../src/api/inputs.ts';
import { inputsAsCsv } from '../../src/report/data/inputs-csv.ts';
import { formatInputs } from '../../src/report/terminal/inputs.ts';
import { specFromCsv } from '../../src/store/inputs-csv.ts';

function inputsOf(name: string, content: string | Buffer) {
  writeFileSync(test.info().outputPath(name), content);
  return inputs(test.info().outputPath(name));
}

const ROWS = [
  { Code: '007', Rate: '1.10' },
  { Code: 'no', Rate: '1.10' },
  { Code: '007', Rate: '2,5' },
  { Code: '007', Rate: '=1+1' },
];

for (const [name, content] of Object.entries({
  'plain.yaml': 'partitions:\n  Code: [007, no]\n  Rate: [1.10, "2,5"]\ninvalid:\n  Rate: =1+1\n',
  'other-case.yaml':
    '\ufeffPartitions:\r\n  Code: [007, no]\r\n  Rate: [1.10, "2,5"]\r\nINVALID:\r\n  rate: =1+1\r\nBases:\r\n',
  'numbers.json': '{"partitions": {"Code": ["007", "no"], "Rate": [1.10, "2,5", "=1+1"]}}',
  'plain.csv': 'Code,Rate,invalid: Rate\n007,1.10,=1+1\nno,"2,5",\n',
  'typed.csv': 'Code, Rate\n007, 1.10\nno, "2,5"\n, \'=1+1',
  'excel.CSV': '\ufeffLoans, 2025;;\r\n;;\r\n;Code;Rate\r\n;007;1.10\r\n;;\r\n;no;2,5\r\n;;=1+1\r\n;;\r\n',
  'named-separator.csv': 'sep=;\nCode;Rate\n007;1.10\nno;2,5\n;=1+1\n',
  'pasted.csv': '```csv\nCode|Rate\n007|1.10\nno|2,5\n|=1+1\n```\n',
  'tabs.tsv': 'Code\tRate\r007\t1.10\rno\t2,5\r\t=1+1\r',
  'by-row.csv': 'PARTITION,Blocks\nCode,007,no\nRate,1.10,"2,5"\nInvalid: Rate,=1+1\n',
  'block-by-block.csv': 'Partition;Block\nCode;007\nCode;no\nRate;1.10\n;2,5\n;=1+1\n',
})) {
  test(`${name} gives the same rows, as text`, async () => {
    expect((await inputsOf(name, content)).rows).toEqual(ROWS);
  });
}

const TWO = 'partitions:\n  A: [x, y]\n  B: [x, y]\n';

for (const [name, content, words] of [
  ['key.yaml', `${TWO}constrains: []`, /:4: constrains: there is no such key; the nearest is "constraints"/],
  ['block.yaml', `${TWO}Bases:\n  - A: x\n    B: yy`, /:6: "yy" is no block of "B"; the nearest is "y"/],
  ['base.yaml', `${TWO}bases: {A: x}\nconstraints:\n  - never: {A: x}`, /:4: base 1 is ruled out by constraint 1/],
  ['invalid-base.yaml', `${TWO}bases: {A: x}\ninvalid: {A: x}`, /:4: base 1 has the invalid block "x"/],
  ['contradiction.yaml', `${TWO}constraints:\n- never: {A: x}\n- only: {A: x}`, /:6: .* in constraints 1 and 2/],
  ['idle.yaml', `${TWO}constraints:\n- when: {A: x}`, /:5: constraint 1 says nothing/],
  ['no-blocks.yaml', `${TWO}  C:\n`, /:4: .*C.* has no/],
  ['comma.yaml', 'tree:\n  - expect: {Sum: $1,234.50}', /:2: .*put a text with a comma in quotes/],
  ['sign.yaml', 'partitions:\n  A:\n    - >12.5', /:3: it is not valid YAML.*in quotes/],
  ['tag.yaml', 'partitions:\n  A: [!x, y]', /:2: it is not valid YAML.*in quotes/],
  ['numbers.csv', 'A\n1,5\n2,5', /:2: the header has only numbers/],
  ['quote-first.csv', 'A,B\nx;1,"y\nz;2,w', /:2: a quote is not closed/],
  ['endless.yaml', 'tree: &all\n  - branches: *all', /aliases/],
  ['table.yaml', 'A,B\nx,y', /:1: .*end its name in .csv/],
  ['empty.csv', ',,\n', /it is empty/],
  ['twice.csv', 'A,B\n\nx,1\nx,2', /:4: "A" has the block "x" twice/],
  ['columns.csv', 'A,A\nx,y', /:1: two columns are named "A"/],
  ['stray.csv', 'A,B\nx,1\ny,2,5', /:3: "5" has no name above it/],
  ['two-titles.csv', 'Saved,today\nA,B,C\nx,y,z', /:2: "C" has no name above it .* delete what stands above/],
  ['quote.csv', 'A,B\nx,"y\nz,w', /:2: a quote is not closed/],
  ['separator.csv', 'A;B\n1,5;x\n2,5\n3,5', /:1: .*"sep=;"/],
  ['title.csv', 'Loans\n\nA\nx', /:1: this may be a title/],
  ['list.csv', 'Partition,Blocks\nA,"x, y"', /:2: "x, y" looks like a list/],
  ['latin.csv', Buffer.from('A,B\nZürich,y', 'latin1'), /:2: this is not UTF-8/],
] as const) {
  test(`${name} is refused with its cause`, async () => {
    await expect(inputsOf(name, content)).rejects.toMatchObject({
      code: 'bad-file',
      message: expect.stringMatching(words),
    });
  });
}

test('a table with columns of expected outputs gives its own rows', async () => {
  const content = 'Amount;Term;Expect: Payment;Requirements\n1.000,50;15;8,17 €;R1, R2\n;5;;R2\n';
  expect(await inputsOf('ready.csv', content)).toMatchObject({
    rows: [
      { Amount: '1.000,50', Term: '15' },
      { Amount: '', Term: '5' },
    ],
    expected: [{ Payment: '8,17 €' }, {}],
    traceability: [
      { requirement: 'R1', tests: [1] },
      { requirement: 'R2', tests: [1, 2] },
    ],
  });
});

test('any text comes back from CSV as it went in', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@\'",;|\t\n 07.a'), maxLength: 5 });
  const property = fc.property(fc.array(fc.record({ A: text, B: text }), { minLength: 1 }), (rows) => {
    const csv = inputsAsCsv({ rows, ruledOut: [], expected: rows.map(() => ({ C: 'c' })) });
    const { tree } = specFromCsv(csv, (problem) => new Error(problem)).spec;
    expect(tree?.map(({ when }) => when)).toEqual(rows);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the example in the docs prints what the docs say', async () => {
  const docs = readFileSync(new URL('../../docs/reference/inputs.md', import.meta.url), 'utf8');
  const [partitions, tree] = Array.from(docs.matchAll(/```yaml\n(.*?)```/gs), ([, yaml]) => yaml);
  const look = { style: new Chalk({ level: 0 }), describe: String };
  expect(docs).toContain(formatInputs(await inputsOf('loan.yaml', partitions), look));
  expect(docs).toContain(formatInputs(await inputsOf('loan.yaml', partitions + tree), look));
});
