import { once } from 'node:events';
import { expect } from '@playwright/test';
import { test } from '../support/product.ts';
import { guirip, start } from './run.ts';

/** Starts a rip, and waits until it is in the midst of a write that is never answered. */
async function ripUntilWrite(serve, lastReset) {
  let onWrite: () => void;
  let hasWritten = false;
  const written = new Promise<void>((resolve) => {
    onWrite = resolve;
  });
  const { url, requests } = await serve(`<button onclick="fetch('/save', { method: 'POST' })">Save</button>`, {
    '/save': () => {
      hasWritten = true;
      onWrite();
    },
    '/reset': (response) => (hasWritten ? lastReset(response) : response.end()),
  });
  const child = start(`rip ${url} --workers 1 --reset ${new URL('/reset', url)}`);
  await written;
  return { child, requests };
}

for (const [signal, code] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const) {
  test(`${signal} ends a run after its last reset, also if npm passes it on a second time`, async ({ serve }) => {
    const { child, requests } = await ripUntilWrite(serve, (response) => response.end());
    child.stderr.on('data', (text) => String(text).includes('Stopping') && child.kill(signal));
    child.kill(signal);
    expect(await once(child, 'close')).toEqual([code, null]);
    expect(requests.slice(-2)).toEqual(['POST /save', 'POST /reset']);
  });
}

test('a second Ctrl-C does not wait for the reset', async ({ serve }) => {
  const { child, requests } = await ripUntilWrite(serve, () => {});
  child.kill('SIGINT');
  await expect.poll(() => requests.slice(-2), { timeout: 30_000 }).toEqual(['POST /save', 'POST /reset']);
  const pressAgain = () => {
    child.kill('SIGINT');
    return child.exitCode;
  };
  await expect.poll(pressAgain, { timeout: 30_000 }).toBe(130);
});

test('a reset that was cut off is done again at the end', async ({ serve }) => {
  let statuses = [];
  const { url, requests } = await serve(`<button onclick="fetch('/save', { method: 'POST' })">Save</button>`, {
    '/save': (response) => {
      statuses = [500];
      response.end();
    },
    '/reset': (response) => response.writeHead(statuses.pop() ?? 200).end(),
  });
  const { status } = await guirip(`record ${url} --workers 1 --reset ${new URL('/reset', url)}`);
  expect([status, ...requests.slice(-2)]).toEqual([2, 'POST /reset', 'POST /reset']);
});
