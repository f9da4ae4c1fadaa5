import { expect, test } from '@playwright/test';
import { claimFolder } from '../../src/api/folder/out-folder.ts';

test('two calls in one process cannot work in one folder at once', async () => {
  const claim = () => claimFolder(test.info().outputPath('out'));
  const [first, second] = await Promise.allSettled([claim(), claim()]);
  expect((first.reason ?? second.reason).message).toContain('Another run');
  (first.value ?? second.value)[Symbol.dispose]();
  (await claim())[Symbol.dispose]();
});
