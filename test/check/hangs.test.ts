import { expect } from '@playwright/test';
import { test } from '../support/product.ts';

test('a candidate that hangs on loading is a finding, with a saved login too', async ({ compare }, { outputDir }) => {
  const options = { out: outputDir, storageState: { cookies: [], origins: [] } };
  const { found } = await compare('<button>Go</button><script>while (FAULTY);</script>', options);
  expect(found).toEqual([[expect.stringMatching(/^hang/)]]);
});

test('a login that ends in a hang says so', async ({ ripped }) => {
  const login = { steps: [{ click: 'Enter' }] };
  await expect(ripped('<button onclick="for (;;);">Enter</button>', {}, { login })).rejects.toThrow(
    /The login to .* led to a page that hung or crashed/,
  );
});

for (const [loop, script] of Object.entries({
  reloads: 'location.reload()',
  'changes of the hash': 'onhashchange = () => (location.hash += 1); location.hash = 1',
}))
  test(`a loop of ${loop} ends its step as a hang`, async ({ drive }) => {
    const { last } = await (await drive(`<script>${script}</script>`))();
    expect(last.crashes).toEqual([{ kind: 'hang', message: 'The page keeps navigating' }]);
  });

test('a page may go back as it loads', async ({ drive }) => {
  const { last } = await (await drive('<script>history.back()</script>'))();
  expect(last.crashes).toEqual([]);
});
