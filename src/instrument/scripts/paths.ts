import { unescape as decodePercents } from 'node:querystring';
import picomatch from 'picomatch';

/** The name of a file in reports. It holds no port of the target, so it is the same on every run. */
export function pathOf(address: string, origin: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const host = url?.protocol.startsWith('http') && url.origin !== origin ? url.host : '';
  const path = decodePercents(host + (url?.pathname ?? address)).replace(/^(\.{0,2}\/)+/, '');
  return path === '' || path.endsWith('/') ? `${path}index.html` : path;
}

/** A leading slash is optional, and a glob with no slash at all matches in any folder. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const anchored = globs.map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`));
  const matches = picomatch(anchored, { dot: true });
  return (path) => matches(path);
}
