import { expect } from '@playwright/test';
import { mutate } from '../../src/api/mutate.ts';
import { Browsers } from '../../src/browser/chromium/browsers.ts';
import { launchBrowser } from '../../src/browser/chromium/launch.ts';
import { launchArguments } from '../../src/browser/chromium/launch-arguments.ts';
import { record, replay } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';

const EVENTS = { ...UNHURRIED, criterion: 'events', exclude: ['reload'] };

/** What the running browser has switched off. It reads only the last list on its command line. */
async function disabledFeatures(opening) {
  await using browser = await opening;
  const { commandLine } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
  return commandLine
    .match(/(?<=--disable-features=)\S+/g)
    .at(-1)
    .split(',');
}

test("the browser has Playwright's disabled features off as well as guirip's", async () => {
  const playwrights = await disabledFeatures(launchBrowser(false));
  expect(playwrights.length).toBeGreaterThan(5);
  expect(new Set(await disabledFeatures(new Browsers({}).open()))).toEqual(
    new Set([...playwrights, 'DeferRendererTasksAfterInput', 'RenderDocument', 'LocalNetworkAccessChecks']),
  );
});

test("a user's own disabled features stay off too", async () => {
  const args = await launchArguments(['--disable-features=Translate,WebOTP']);
  expect(await disabledFeatures(launchBrowser(false, args))).toEqual(
    expect.arrayContaining(['Translate', 'WebOTP', 'RenderDocument', 'PaintHolding']),
  );
});

async function servedApi(serve) {
  const reply = (response) => response.setHeader('access-control-allow-origin', '*').end('Stock');
  return (await serve('', { '/stock': reply })).url;
}

test('a page whose inline script is mutated still reaches an API on another loopback port', async ({ serve }) => {
  const { url } = await serve(`<button id="load">Load</button><p id="out"></p>
    <script>load.onclick = async () => (out.textContent = await (await fetch('${await servedApi(serve)}stock')).text())</script>`);
  const { mutation } = await mutate(url, EVENTS);
  expect(new Set(mutation.mutants.map(({ status }) => status))).toEqual(new Set(['Killed']));
});

test('a worker reaches an API on another loopback port', async ({ serve, drive }) => {
  const script = `onmessage = async () => postMessage(await (await fetch('${await servedApi(serve)}stock')).text())`;
  const run = await drive(
    `<button onclick="worker.postMessage(0)">Load</button><p id="out"></p>
    <script>const worker = new Worker('/work.js'); worker.onmessage = ({ data }) => (out.textContent = data)</script>`,
    { '/work.js': (response) => response.setHeader('content-type', 'text/javascript').end(script) },
  );
  expect((await run('Load')).texts.at(-1)).toEqual(['Stock']);
});

test('a page that a recorded backend answers with still loads its script from another loopback port', async ({
  serve,
}) => {
  const assets = await serve('', { '/app.js': (response) => response.end("out.textContent = 'Thanks'") });
  const { url } = await serve('<form method="post" action="/sent"><button>Send</button></form>', {
    '/sent': (response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<p id="out"></p><script src="${assets.url}app.js"></script>`),
  });
  const { recording } = await record(url, { ...EVENTS, backend: 'recorded' });
  expect(recording.tests[0].observations.at(-1).state.map(({ text }) => text)).toContain('Thanks');
  // The golden build is run against its own replies too, where a lost text would be learned as noise.
  expect(recording.masks).toEqual([]);
  expect(await replay(url, recording, UNHURRIED)).toMatchObject({ findings: [], flaky: [] });
});
