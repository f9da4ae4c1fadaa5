import type { NetworkFailure } from '../driver.ts';

const FAILURES: [NetworkFailure, RegExp][] = [
  // The browser of a Playwright server reaches this machine through a SOCKS proxy.
  [
    'unreachable',
    /ERR_(CONNECTION_REFUSED|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|CONNECTION_TIMED_OUT|SOCKS_CONNECTION_)/,
  ],
  ['aborted', /ERR_ABORTED/],
  ['bad certificate', /ERR_CERT_/],
  ['bad credentials', /ERR_INVALID_AUTH_CREDENTIALS/],
  ['error status', /ERR_HTTP_RESPONSE_CODE_FAILURE/],
  ['redirect loop', /ERR_TOO_MANY_REDIRECTS/],
];

export function networkFailureOf(errorText: string): NetworkFailure | undefined {
  return FAILURES.find(([, pattern]) => pattern.test(errorText))?.[0];
}

/** The name of the network error that a message mentions, such as ERR_CONNECTION_REFUSED. */
export function netErrorIn(message: string): string | undefined {
  return /ERR_\w+/.exec(message)?.[0];
}
