import { expect } from '@playwright/test';
import { test } from '../support/product.ts';

test('no link, script, form, window, frame or redirect leaves the origin', async ({ compare, serve }) => {
  const other = await serve('Another site');
  const { skipped, found } = await compare(
    `<a href="${other.url}">Link</a> <a href="/away">Redirect</a> <a href="/away" target="_blank">Tab</a>
    <button onclick="location = '${other.url}'">Script</button><button onclick="window.open('${other.url}')">Window</button>
    <form action="${other.url}" method="post"><button>Form</button></form><iframe src="${other.url}" width="40" height="20"></iframe><button>Stay</button>`,
    {},
    { '/away': (response) => response.writeHead(302, { location: other.url }).end() },
  );
  expect(other.requests).toEqual([]);
  expect(found).toEqual([]);
  expect(skipped[0]).toEqual({
    event: `load a frame from ${other.url.slice(0, -1)}`,
    reason: expect.stringContaining('"scope.origins"'),
  });
  expect(
    skipped
      .slice(1)
      .map(({ event, reason }) => `${/"(\w+)"/.exec(event)[1]}: ${reason}`)
      .sort(),
  ).toEqual(
    ['Form', 'Link', 'Redirect', 'Script', 'Tab', 'Window'].map((name) => `${name}: it leaves the target's origin`),
  );
});

test('nothing logs out, whatever its language or icon', async ({ compare }) => {
  const { skipped, requests } = await compare(`<button onclick="fetch('/bye')">Abmelden</button>
    <button onclick="fetch('/bye')"><i class="icon-sign-out">&nbsp;</i></button>
    <button onclick="fetch('/api/session', { method: 'DELETE' })">Done</button><button>Stay</button>`);
  expect(requests.filter((request) => request !== 'GET /')).toEqual([]);
  expect(skipped.map(({ reason }) => reason)).toEqual(Array(3).fill('it would log out'));
});

test('with writes blocked, the server gets none, and the event says how to allow them', async ({ compare }) => {
  const { skipped, requests } = await compare(`<form method="post"><button>Save</button></form><button>Stay</button>`, {
    writes: 'block',
  });
  expect(requests.filter((request) => !request.startsWith('GET'))).toEqual([]);
  expect(skipped).toEqual([{ event: 'click button "Save"', reason: expect.stringContaining('--writes allow') }]);
});

test('a window that is left without a document ends no run', async ({ serve, compare }) => {
  const other = await serve('<p>Elsewhere</p>');
  const { found, skipped } = await compare(
    `<form action="${other.url}" target="_blank"><button>Form</button></form>
    <button onclick="const popup = window.open(); popup.document.documentElement.remove(); popup.location = '${other.url}'">Window</button>
    <a href="/posting">Pay</a><button>Stay</button>`,
    {},
    {
      '/posting': (response) =>
        response
          .setHeader('content-type', 'text/html')
          .end(
            `<form action="${other.url}" method="post"></form><script>document.forms[0].submit(); document.documentElement.remove()</script>`,
          ),
    },
  );
  expect([found, other.requests]).toEqual([[], []]);
  expect(skipped.map(({ event }) => event)).toEqual(
    expect.arrayContaining(['click button "Form"', 'click button "Window"']),
  );
});
