import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Secrets, withoutNamedSecrets } from '../../src/model/secrets.ts';
import { matchesAny } from '../../src/model/writes.ts';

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
      expect(spellings.map((text) => secrets.hide(`<${text}>`))).toEqual(Array(4).fill('<‹secret›>'));
    },
  );
  fc.assert(property, { seed: 5 });
});

test('a value is hidden by its name, and its neighbours are not', () => {
  expect(withoutNamedSecrets('/a?id=7&csrf_token=x1&passengers=2')).toBe('/a?id=7&csrf_token=‹secret›&passengers=2');
  expect(withoutNamedSecrets('user[password]=x&side=left')).toBe('user[password]=‹secret›&side=left');
  expect(withoutNamedSecrets('{"accessToken":"a\\"b","name":"c"}')).toBe('{"accessToken":"‹secret›","name":"c"}');
  expect(withoutNamedSecrets('name="pwd"\r\n\r\nx y\r\n--')).toBe('name="pwd"\r\n\r\n‹secret›\r\n--');
  expect(withoutNamedSecrets('https://me:word@host/a@b')).toBe('https://host/a@b');
});

test('of a cookie, only what was generated is hidden', () => {
  const secrets = new Secrets();
  secrets.addTokensIn('theme=solarized-dark-contrast; id=4f9a0c1b2d3e4f5a6b');
  expect(secrets.hide('solarized-dark-contrast 4f9a0c1b2d3e4f5a6b')).toBe('solarized-dark-contrast ‹secret›');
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
