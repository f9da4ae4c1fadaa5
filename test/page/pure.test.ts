import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { relativeUrl, routeOf, templateOf, withoutBuildStamp } from '../../src/model/template.ts';
import { sampleOfPattern } from '../../src/page/actions/pattern.ts';
import { isLogoutRequest } from '../../src/safety/harm.ts';
import { saysLogout } from '../../src/safety/words.ts';

test('a sample fits its pattern', () => {
  const atom = fc.constantFrom('[A-F]', '\\d', '[^a-z]', '\\w', '-', '\\.', 'x', '\\p{Lu}', '(ab|c)', '(?:\\d{2}:)');
  const piece = fc
    .tuple(atom, fc.constantFrom('', '?', '+', '*', '{3}', '{2,4}', '{2,}'))
    .map((parts) => parts.join(''));
  const patterns = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(patterns, fc.integer({ min: 1, max: 5 }), (pattern, stretch) =>
      new RegExp(`^(?:${pattern})$`, 'u').test(sampleOfPattern(pattern, stretch)),
    ),
    { seed: 1 },
  );
});

test('addresses are relative to the start page, whatever its prefix and file name', () => {
  const home = 'http://localhost:1/app/new.html';
  const urls = ['/app/new.html?tab=2', '/app/help', '/other'].map((path) =>
    relativeUrl(`http://localhost:1${path}`, home),
  );
  expect(urls).toEqual(['/?tab=2', '/help', '/other']);
  expect(relativeUrl('http://localhost:2/app/help', home)).toBe('http://localhost:2/app/help');
});

test('templates blank what varies and keep what means something', () => {
  expect(templateOf('Edit walnut (12) at 10:30')).toBe('Edit … (#) at #');
  expect(['/orders/17#top', '/#/active', '/index.html#/'].map(routeOf)).toEqual(['/orders/#', '/#/active', '/']);
  expect(withoutBuildStamp('/logo.3f9a1c2e.svg?v=4&size=2')).toBe('/logo.#.svg?size=2');
  expect(withoutBuildStamp('/data/Xk3_fP9qLm2ZtR7wAb5Cd/list.json')).toBe('/data/#/list.json');
});

test('logging out is known by its words and by its request', () => {
  expect(
    ['Sign out', 'Abmelden', 'Se déconnecter', 'ログアウト', 'Blog outline', 'Design office'].map(saysLogout),
  ).toEqual([true, true, true, true, false, false]);
  const logsOut = (line) => isLogoutRequest(line.split(' ')[0], new URL(line.split(' ')[1], 'http://localhost'));
  expect(['GET /?do=logout', 'DELETE /api/session', 'GET /api/session', 'GET /catalog-outlet'].map(logsOut)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
