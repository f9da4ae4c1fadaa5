import type { SourceFile } from '../../model/mutant.ts';
import type { Locate } from '../places.ts';
import { filesOf, locateOriginals, originalsOf, withText } from './originals.ts';
import { globMatcher, pathOf } from './paths.ts';
import { type FetchText, loadSourceMap, type ServedScript } from './source-map.ts';
import { hasLibraryBanner, isLibraryFile, isVendorPath } from './vendor.ts';

export interface Selection {
  /** The target's origin. */
  origin: string;
  /** Globs on URL paths and on the paths in source maps. What they match is taken even if it is vendor code. */
  include: readonly string[];
  /** For source maps and the sources that they do not hold. */
  fetchText: FetchText;
}

export type LeftOutReason = 'not-included' | 'other-origin' | 'vendor';

export interface Choice {
  locate: Locate;
  /** Those that the source map tells of. */
  originals: SourceFile[];
}

function vendorReason(url: URL, origin: string): LeftOutReason | undefined {
  if (url.origin !== origin) return 'other-origin';
  const path = pathOf(url.href, origin);
  return isVendorPath(path) || isLibraryFile(path) ? 'vendor' : undefined;
}

/** Which parts of a script to mutate, and where they were written. `served` gives places in the response itself. */
export async function choose(
  script: ServedScript,
  served: Locate,
  selection: Selection,
): Promise<Choice | LeftOutReason> {
  const { origin, include, fetchText } = selection;
  const url = new URL(script.url);
  const matches = globMatcher(include);
  const isDefault = include.length === 0;
  const isNamed = matches(pathOf(url.href, url.origin));
  const reason = vendorReason(url, origin);
  if (reason && (isDefault || (reason === 'other-origin' && !isNamed))) return reason;

  const whole: Choice = { locate: served, originals: [] };
  const map = await loadSourceMap(script, fetchText);
  if (!map || map.sources.length === 0) {
    if (isDefault) return hasLibraryBanner(script.text) ? 'vendor' : whole;
    return isNamed ? whole : 'not-included';
  }

  const all = originalsOf(map, origin);
  const own = all.filter(({ isVendor }) => !isVendor);
  // To name a bundle is to ask for the app's code in it, unless it has none.
  const wanted = isDefault || (isNamed && own.length > 0) ? own : all.filter(({ path }) => isNamed || matches(path));
  if (wanted.length === 0) return isDefault ? 'vendor' : 'not-included';
  const chosen = await Promise.all(wanted.map((original) => withText(original, fetchText)));
  return { locate: locateOriginals(script.text, map, chosen, served), originals: filesOf(chosen) };
}
