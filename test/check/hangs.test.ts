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
