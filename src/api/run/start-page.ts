import type { Build } from '../../browser/targets/build.ts';
import { withoutNamedSecrets } from '../../safety/secrets.ts';

/** The start page, relative to a `baseURL`. It spells out what the builds share, so that a shorter base does too. */
export function startOf(builds: readonly Build[]): string {
  const urls = builds.map(({ instances }) => new URL(instances[0].url));
  const shared = (part: (url: URL) => string): string | undefined =>
    new Set(urls.map(part)).size === 1 ? urls.map(part)[0] : undefined;
  const file = shared(({ pathname }) => pathname.replace(/.*\//, './'));
  const path = urls.length > 1 && file !== './' ? shared(({ pathname }) => pathname) : undefined;
  const page = path ?? file;
  const start =
    (page === undefined ? '' : page + (shared(({ search }) => search) ?? '')) + (shared(({ hash }) => hash) ?? '');
  // An address that holds a secret is left to the `baseURL` whole.
  return withoutNamedSecrets(start) === start ? start : '';
}
