import { expect } from '@playwright/test';
import { check } from '../../src/index.ts';
import { foundIn, test, UNHURRIED } from '../support/product.ts';
import { BY_GESTURE, ON_DEVICES } from './gesture-cases.ts';

const NO_RELOAD = { exclude: ['reload'] };

async function search(serve, html, options = {}) {
  const [golden, faulty] = [await serve(html), await serve(html, {}, true)];
  const { result, recording } = await check(golden.url, faulty.url, { ...UNHURRIED, ...NO_RELOAD, ...options });
  return { found: foundIn(result), recording, result, requests: golden.requests };
}

for (const [what, [html, ...finding]] of Object.entries({ ...BY_GESTURE, ...ON_DEVICES }))
  test(`finds ${what}`, async ({ serve }) => {
    expect((await search(serve, html)).found).toEqual([finding]);
  });

const devicesIn = ({ tests }) => [
  ...new Set(tests.flatMap(({ steps: [first] }) => (first?.gesture === 'device' ? first.value : []))),
];

const RESPONSIVE =
  '<style>@media (width < 37.5em) { p { margin: 0 } } @media (min-width: 900px) { p { margin: 9px } }</style>';

test('takes the widths of its devices from the breakpoints, and has none for an app without any', async ({ serve }) => {
  const html = '<p>Hello</p><button>Go</button>';
  expect(devicesIn((await search(serve, RESPONSIVE + html)).recording)).toEqual([
    'a phone (390×844)',
    'a tablet (750×1024)',
  ]);
  expect(devicesIn((await search(serve, html)).recording)).toEqual([]);
  expect(devicesIn((await search(serve, RESPONSIVE + html, { devices: false })).recording)).toEqual([]);
});

test("a device of the config has Playwright's size and user agent, and leaves none of it to the next test", async ({
  serve,
}) => {
  const html = `<p id="out"></p><button>Go</button>
    <script>out.textContent = [/iPhone/.test(navigator.userAgent), navigator.maxTouchPoints > 0, innerWidth, navigator.language]</script>`;
  const { recording, found } = await search(serve, html, { devices: ' iphone  13' });
  const shown = recording.tests.flatMap(({ steps, observations }) =>
    observations.map(({ state }, taken) => `${taken > 0 && steps[0].gesture === 'device'}: ${state[1].text}`),
  );
  expect(new Set(shown)).toEqual(new Set(['false: false,false,1280,en-US', 'true: true,true,390,en-US']));
  expect(found).toEqual([]);
  await expect(search(serve, html, { devices: ['iPhone 133'] })).rejects.toThrow('Did you mean "iPhone 13"?');
});

test('a fault that any window shows is one finding, with no device', async ({ serve }) => {
  const html = `${RESPONSIVE}<p id="out">-</p><button onclick="out.textContent = FAULTY">Go</button>`;
  expect((await search(serve, html)).found).toEqual([['click button "Go"', 'text: expected "false", got "true"']]);
});

test('a menu that opens over another control than before is no finding', async ({ serve }) => {
  const html = `<button onclick="menu.hidden = false; menu.style.left = FAULTY ? '0' : '200px'">More</button>
    <p><button onclick="out.textContent = 'Sent'">Send</button></p><p id="out">-</p>
    <div role="menu" id="menu" hidden style="position: absolute; top: 30px; width: 150px; height: 50px; background: white">
      <p role="menuitem">Print</p></div>`;
  const suite = { rows: [['click button "More"', 'click button "Send"']] };
  const { found, recording } = await search(serve, html, { suite });
  expect(recording.tests.map(({ steps }) => steps.length)).toEqual([2]);
  expect(found).toEqual([]);
  const veiled = await search(serve, html.replaceAll(/role="\w+"/g, ''), { suite });
  expect(veiled.found.map((finding) => finding.at(-1))).toEqual(['cannot click button "Send": it is covered']);
});

test('a page that Tab scrolls in one build alone is no finding', async ({ serve }) => {
  const html = `<body style="margin: 0"><p style="height: 150px; margin: 0"></p><button>One</button><p id="gap" style="margin: 0"></p>
    <button>Two</button><p style="margin: 90px 0 0">Imprint</p><script>gap.style.height = FAULTY ? '560px' : '510px'</script>`;
  const { found, recording } = await search(serve, html);
  expect(recording.tests.flatMap(({ steps }) => steps.map(({ gesture }) => gesture))).toContain('tab');
  expect(found).toEqual([]);
});

test('a test after one on a phone has a mouse, and nothing that the app stored as its window grew', async ({
  drive,
}) => {
  const run = await drive(`<p id="out"></p><script>
    out.textContent = [localStorage.wide ?? 'Clean', matchMedia('(hover: hover) and (pointer: fine)').matches];
    onresize = () => innerWidth > 400 && (localStorage.wide = 'Left')</script>`);
  expect((await run({ gesture: 'device', value: 'a phone (390×844)' })).texts).toEqual([
    ['Clean,true'],
    ['Clean,false'],
  ]);
  expect((await run()).texts).toEqual([['Clean,true']]);
});

test('what was tapped is not hovered, however many loads the tap began and wherever it has gone', async ({ drive }) => {
  // The browser hovers it 150 ms after the tap, which is during the last load.
  const script = (ms) => (response) =>
    setTimeout(() => response.setHeader('content-type', 'text/javascript').end(), ms);
  const run = await drive(
    `<meta name="viewport" content="width=device-width"><style>p { visibility: hidden } div:hover p { visibility: visible }</style>
     <div><button onclick="load(3)">Go</button><button onclick="load(3); this.style.pointerEvents = 'none'">Last</button><p>tip</p></div><script>
     const load = (left) => left && document.head.append(
       Object.assign(document.createElement('script'), { src: left > 1 ? '/quick.js?' + left : '/slow.js', onload: () => setTimeout(load, 200, left - 1) }))</script>`,
    { '/quick.js': script(0), '/slow.js': script(400) },
  );
  expect((await run({ gesture: 'device', value: 'a phone (390×844)' }, 'Go', 'Go', 'Last')).texts.flat()).toEqual([]);
});

test('a click that the config excludes is made by no long press, double click or tap', async ({ serve }) => {
  const html = `${RESPONSIVE}<p>Orders</p><button>Go</button>
    <button onpointerdown="0" ondblclick="0" onclick="fetch('/wipe')">Wipe</button>`;
  const { requests } = await search(serve, html, { exclude: ['click button "Wipe"'] });
  expect(requests).not.toContain('GET /wipe');
});
