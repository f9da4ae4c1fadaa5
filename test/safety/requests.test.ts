import { expect, test } from '@playwright/test';
import { isNear } from '../../src/browser/network/policy.ts';
import { parseConfig } from '../../src/config/load.ts';
import { harmsAccount } from '../../src/safety/account.ts';
import { isWrite, refreshesToken } from '../../src/safety/requests.ts';

/** From "METHOD /path body". A bare GET is a navigation. */
function request(line) {
  const [, method, path, body] = /^(\w+) (\S+) ?(.*)$/s.exec(line);
  return { method, url: new URL(path, 'https://app.test'), body, type: method === 'GET' ? 'Document' : 'Fetch' };
}
const graphql = (query, rest = {}) => `POST /api ${JSON.stringify({ query, ...rest })}`;
const sorts = (title, judge, yes, no) =>
  test(title, () => expect([...yes, ...no].filter((line) => judge(request(line)))).toEqual(yes));

sorts(
  'a request is a write unless it is provably a read',
  isWrite,
  [
    graphql('mutation { pay }'),
    graphql('query A { a } mutation B { b }', { operationName: 'B' }),
    graphql('{ orders }', { title: 'My saved query' }),
    graphql('DELETE FROM orders'),
    'POST /api [{"query":"{ a }"},{"query":"mutation { b }"}]',
    'POST /api {"extensions":{"persistedQuery":{"sha256Hash":"ab"}}}',
    'POST /api {}',
    'POST /api',
    'GET /orders/17/delete',
    'GET /orders/delete/first',
    'GET /index.php?action=remove&id=4',
    'GET /list?delete=17',
    'GET /bestellungen/17/loeschen',
  ],
  [
    graphql('{ orders { name } }'),
    graphql('# mutation\nquery A($a: String = "mutation {") { ...F } fragment F on Query { mutation }', {
      variables: {},
    }),
    graphql('query A { a } mutation B { b }', { operationName: 'A' }),
    'POST /api [{"query":"{ a }"},{"query":"{ b }"}]',
    'POST /api query { a }',
    'QUERY /orders {}',
    'GET /docs/delete',
    'GET /api/v1/delete',
    'GET /search?q=delete',
    'GET /mail/deleted?page=2',
    'GET /blog/2024/how-to-remove-stains',
    'GET /icons/16/delete.svg',
  ],
);

sorts(
  'a token is refreshed only where the address or the body says so',
  refreshesToken,
  [
    'POST /auth/refresh',
    'POST /oauth/token grant_type=refresh_token&refresh_token=a',
    'POST /api/token {"refreshToken":"a"}',
  ],
  [
    'POST /api/auth/token name=new',
    'POST /api/auth/token',
    'POST /oauth/token grant_type=client_credentials',
    'POST /feeds/7/refresh',
  ],
);

sorts(
  "the account's end is told by the request",
  (sent) => harmsAccount(sent, isWrite(sent)),
  [
    'DELETE /api/users/me',
    'POST /users _method=delete',
    'POST /user/settings/account/delete',
    'POST /me/deactivate',
    'GET /konto/loeschen',
    'POST /rpc {"method":"closeAccount"}',
    graphql('mutation { deleteMe }'),
    'POST /save old_password=a&new_password=b',
    'PUT /api/me/password',
  ],
  [
    'DELETE /api/users/17',
    'POST /account name=Ada',
    'POST /account/addresses/3/delete',
    'GET /account/password',
    'POST /register password=a&password_confirmation=a',
    'POST /profile name=Ada&new_password=',
    'POST /notes text=delete+my+account',
  ],
);

test('hosts under a public suffix are sites of their own', () => {
  const near = (origin, other) => isNear(new URL(other), { origin }, parseConfig({}));
  expect(near('https://shop.co.uk', 'https://api.shop.co.uk')).toBe(true);
  expect(near('https://shop.co.uk', 'https://tracker.co.uk')).toBe(false);
  expect(near('https://ours.github.io', 'https://theirs.github.io')).toBe(false);
  expect(near('http://127.0.0.1:1', 'http://127.0.0.1:2')).toBe(true);
});
