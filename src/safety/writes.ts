const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const STARTS_WITH_HOST = /^([^/*]+\/|[^/]*[.:][^/]*\/|[^/*]+[.:][^/]*$)/;

export const WRITES = 'it writes to the server; allow that with --writes allow, --reset or "allowWrites" in the config';

/** Which writes are sent. */
export interface WriteRule {
  to: 'any host' | 'loopback' | 'no host';
  /** Patterns of those that are sent in any case. */
  allowed: string[];
}

/** A socket's messages have the method `WS`. */
export function mayWrite({ to, allowed }: WriteRule, method: string, url: URL): boolean {
  return to === 'any host' || (to === 'loopback' && LOOPBACK.test(url.hostname)) || matchesAny(allowed, method, url);
}

/** A pattern is an optional method, and a whole URL or the end of a path. `*` stands for any text. */
export function matchesAny(patterns: readonly string[], method: string, url: URL): boolean {
  return patterns.some((pattern) => {
    const [, verb = method, address = ''] = /^(?:([a-z]+)\s+)?(.*)$/is.exec(pattern.trim()) ?? [];
    return verb.toUpperCase() === method && matches(address, url);
  });
}

function matches(address: string, url: URL): boolean {
  const encoded = address.replace(/[^!-~]+/g, encodeURIComponent);
  const source = encoded
    .split('*')
    .map((part) => part.replace(/\W/g, '\\$&'))
    .join('.*');
  const path = url.pathname + (/[?=]/.test(address) ? url.search : '');
  const isWhole = (subject: string): boolean => new RegExp(`^${source}$`).test(subject);
  if (address.includes('://')) return isWhole(url.origin + path);
  return new RegExp(`${source}$`).test(path) || (STARTS_WITH_HOST.test(address) && isWhole(url.host + path));
}
