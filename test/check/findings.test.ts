import { expect } from '@playwright/test';
import { test } from '../support/product.ts';

const go = (script) => `<button onclick="${script}">Go</button><p id="out">-</p>`;

const SEEN: Record<string, [html: string, summary: RegExp]> = {
  'a colour': [
    go(`out.style.color = FAULTY ? 'blue' : 'red'`),
    /^colour of text "-": expected "rgb\(255, 0, 0\)", got "rgb\(0, 0, 255\)"/,
  ],
  'a link target': [
    `<a id="a" href="/">Home</a>${go(`a.href = FAULTY ? '/b' : '/a'`)}`,
    /url of link "Home": expected "\/a", got "\/b"/,
  ],
  'canvas pixels': [
    `<canvas id="c"></canvas>${go(`c.getContext('2d').fillRect(0, 0, 9 + FAULTY, 9)`)}`,
    /^picture of canvas/,
  ],
  'a canvas that is blank, and a pixel wider': [
    `<canvas id="c"></canvas>${go(`c.width += FAULTY; FAULTY || c.getContext('2d').fillRect(0, 0, 9, 9)`)}`,
    /^picture of canvas/,
  ],
  'another logo of nearly the same size': [
    `<svg id="logo" width="200" height="80"><rect id="bar" height="9"/></svg>
     ${go(`logo.setAttribute('viewBox', '0 0 50 ' + (20 + FAULTY)); bar.setAttribute('width', 9 + FAULTY)`)}`,
    /^picture of image/,
  ],
  'a download': [
    go(`Object.assign(document.createElement('a'), { href: 'data:,' + FAULTY, download: 'a.txt' }).click()`),
    /download "a.txt": expected "false", got "true"/,
  ],
  "a native dialog's text": [go('alert(FAULTY)'), /native dialog "alert": expected "false", got "true"/],
  'a brief message': [go(`out.textContent = FAULTY; setTimeout(() => (out.textContent = '-'), 500)`), /brief message/],
  "a request's body": [
    go(`fetch('/save', { method: 'POST', body: FAULTY })`),
    /request "POST \/save": expected "false", got "true"/,
  ],
  'an exception in a timer': [
    go(`setTimeout(() => { if (FAULTY) throw new Error('late') }, 200)`),
    /^exception: Error: late/,
  ],
  'an unhandled rejection': [go(`FAULTY && Promise.reject(new Error('lost'))`), /^exception: Error: lost/],
  'a server error': [go(`fetch('/status')`), /^server error: 503 for GET \/status/],
  'a hang': [go('while (FAULTY);'), /^hang/],
};

for (const [kind, [html, summary]] of Object.entries(SEEN)) {
  test(`sees ${kind}`, async ({ compare }) => {
    const { found } = await compare(
      html,
      {},
      { '/status': (response, _, faulty) => response.writeHead(faulty ? 503 : 200).end() },
    );
    expect(found).toEqual([['click button "Go"', expect.stringMatching(summary)]]);
  });
}

test('a button that ends the account is not pressed for the link that stood in its place', async ({ compare }) => {
  const { findings, requests } = await compare(
    `<p id="out">-</p><script>document.write(FAULTY ? '<button onclick="fetch(\\'/go\\')">Delete my account</button>' : '<a href="#help">Help</a>')</script>`,
  );
  expect(findings).toMatchObject([{ steps: [], folded: [{ differences: [{ kind: 'unreachable' }] }] }]);
  expect(requests).not.toContain('GET /go');
});

test('a step that the candidate cannot take is a finding', async ({ compare }) => {
  const { findings } = await compare(
    `${go('out.textContent = 1')}<script>if (FAULTY) document.querySelector('button').inert = true</script>`,
  );
  expect(findings).toMatchObject([{ kind: 'unreachable', summary: 'cannot click button "Go": it is covered' }]);
});

test('layout boxes are compared only on request, and an ignored region never', async ({ compare }) => {
  const html = `<aside>FAULTY</aside>${go(`out.style.marginLeft = FAULTY ? '50px' : ''`)}`;
  expect((await compare(html, { compare: { ignoreRegions: ['aside'] } })).found).toEqual([]);
  const { found } = await compare(html, { compare: { ignoreRegions: ['aside'], properties: ['box'] } });
  expect(found).toEqual([['click button "Go"', expect.stringMatching(/^box of/)]]);
});
