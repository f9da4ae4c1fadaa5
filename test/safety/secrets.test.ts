import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { writes } from '../../src/browser/network/policy.ts';
import { Secrets, shownTarget, withoutNamedSecrets } from '../../src/safety/secrets.ts';
import { saysLogout } from '../../src/safety/words.ts';
import { matchesAny } from '../../src/safety/writes.ts';

test('a known secret is hidden as it stands, in an address, in a form and in JSON', () => {
  const property = fc.property(
    fc.string({ minLength: 8 }).map((text) => `Q${text}Z`),
    (secret) => {
      const secrets = new Secrets();
      secrets.add(secret);
      const spellings = [
        secret,
        encodeURIComponent(secret),
        String(new URLSearchParams({ a: secret })).slice(2),
        JSON.stringify(secret).slice(1, -1),
      ];
      expect(spellings.map((text) => secrets.hide(`<${text}>`))).toEqual(Array(4).fill('<_hidden_>'));
    },
  );
  fc.assert(property, { seed: 5 });
});

test('a value is hidden by its name, and its neighbours are not', () => {
  expect(withoutNamedSecrets('/a?id=7&csrf_token=x1&passengers=2')).toBe('/a?id=7&csrf_token=_hidden_&passengers=2');
  expect(withoutNamedSecrets('user[password]=x&side=left')).toBe('user[password]=_hidden_&side=left');
  expect(withoutNamedSecrets('{"accessToken":"a\\"b","name":"c"}')).toBe('{"accessToken":"_hidden_","name":"c"}');
  expect(withoutNamedSecrets('name="pwd"\r\n\r\nx y\r\n--')).toBe('name="pwd"\r\n\r\n_hidden_\r\n--');
  expect(withoutNamedSecrets('https://me:word@host/a@b')).toBe('https://host/a@b');
});

test('of a cookie, only what was generated is hidden', () => {
  const secrets = new Secrets();
  secrets.addTokensIn('theme=solarized-dark-contrast; id=4f9a0c1b2d3e4f5a6b');
  expect(secrets.hide('solarized-dark-contrast 4f9a0c1b2d3e4f5a6b')).toBe('solarized-dark-contrast _hidden_');
});

test('a pattern is a method and the end of an address', () => {
  const matches = (pattern, method = 'POST') =>
    matchesAny([pattern], method, new URL('https://a.test/app/graphql?op=Find'));
  expect(['post /graphql', '/graph*', '*op=Find', 'https://a.test/*'].map((pattern) => matches(pattern))).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect([matches('/graph'), matches('POST /graphql', 'PUT')]).toEqual([false, false]);
});

test('a pattern may be typed as the address bar shows it', () => {
  const matches = ([pattern, url]) => matchesAny([pattern], 'GET', new URL(url));
  const typed = [
    ['/löschen*', 'https://a.test/löschen/1'],
    ['/my files*', 'https://a.test/my files'],
    ['localhost:3000/admin*', 'http://localhost:3000/admin/users'],
    ['billing.a.test*', 'https://billing.a.test/pay'],
    ['localhost:*/api/*', 'http://localhost:3000/api/users'],
    ['intranet/admin*', 'https://intranet/admin'],
    ['*.a.test/admin*', 'https://staging.a.test/admin'],
  ];
  expect(typed.filter(matches)).toEqual(typed);
  expect(matches(['a.test/admin*', 'https://extra.test/admin'])).toBe(false);
});

test('a path matches neither a host nor a query', () => {
  const matches = (pattern, url) => matchesAny([pattern], 'POST', new URL(url));
  expect([
    matches('/search*', 'https://search.test/delete'),
    matches('*.do*', 'https://app.docs.test/delete'),
    matches('/graphql', 'https://a.test/drop?next=/graphql'),
  ]).toEqual([false, false, false]);
});

test('hiding leaves JSON whole, and ordinary words and names alone', () => {
  const secrets = new Secrets();
  secrets.add('true');
  const reply = {
    html: '<a href="/x?token=abc">',
    secretary: 'Ada',
    tokenSymbol: 'ETH',
    on: true,
    csrfToken: 'x'.repeat(9e6),
  };
  expect(JSON.parse(secrets.hide(JSON.stringify(reply)))).toEqual({
    ...reply,
    html: '<a href="/x?token=_hidden_">',
    csrfToken: '_hidden_',
  });
  expect(['https://u:Pa@ss@host/', 'user:hunter22@host:80/a'].map(shownTarget)).toEqual(['https://host/', 'host:80/a']);
});

test('only a token refresh is exempt from blocking, even on the origin that signs users on', () => {
  const instance = { signOnOrigins: new Set(['https://api.test']) };
  const isWrite = (line, type = 'Fetch', body = '') =>
    writes({ method: line.split(' ')[0], url: new URL(line.split(' ')[1], 'https://api.test'), type, body }, instance);
  expect([
    isWrite('POST /oauth/token', 'Fetch', 'grant_type=refresh_token'),
    isWrite('POST /saml', 'Document'),
  ]).toEqual([false, false]);
  expect(
    ['POST /orders', 'DELETE /auth/token', 'POST /refresh-tokens/revoke', 'POST /api/refresh'].map((line) =>
      isWrite(line),
    ),
  ).toEqual(Array(4).fill(true));
});

test('words that only hold those of logging out do not log out', () => {
  expect(['Extend session', 'Catalog off', 'btnLogout', 'End session'].map(saysLogout)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});
