import { expect, test } from '@playwright/test';
import { guirip } from './in-process.ts';
import { write } from './run.ts';

const FILE = 'partitions: {A: [007, =1+1], B: [-1, "@x"]}\nconstraints: {never: {A: =1+1, B: "@x"}}';

test('inputs prints JSON and CSV', async () => {
  await write('in.yaml', FILE);
  const { json, status } = await guirip('inputs in.yaml --criterion covering-array --strength 2 --seed 3 --json');
  expect(status).toBe(0);
  expect(json.rows).toHaveLength(3);
  expect(json.ruledOut).toEqual([{ blocks: { A: '=1+1', B: '@x' }, constraints: [1] }]);
  expect((await guirip('inputs in.yaml --csv')).stdout).toBe(`A,B\n"007","-1"\n"'=1+1","-1"\n"007",'@x\n`);
});

test('inputs exits with 2 when its file is not there', async () => {
  const { json, status } = await guirip('inputs nowhere.csv --json');
  expect(json).toEqual({ error: { code: 'bad-file', message: expect.stringMatching(/nowhere.csv.*cannot be read/) } });
  expect(status).toBe(2);
});
