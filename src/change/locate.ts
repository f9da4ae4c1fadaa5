import { originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import { positionsIn } from '../instrument/places.ts';
import { pathOf } from '../instrument/scripts/paths.ts';
import { loadSourceMap } from '../instrument/scripts/source-map.ts';
import type { CodeChange } from '../model/change.ts';
import { getOrCreate } from '../model/collections.ts';
import type { Position } from '../model/mutant.ts';
import type { BuildCode, CodeSource } from './build-code.ts';

/** Where something was written, and the name that it had there if a source map tells. */
export type Place = Omit<CodeChange, 'kind'>;

interface Lookup {
  positionOf(offset: number): Position;
  map: TraceMap | undefined;
}

/** Finds places in a build's sources, through their source maps. */
export class Locator {
  private readonly lookups = new WeakMap<CodeSource, Promise<Lookup>>();

  constructor(private readonly code: BuildCode) {}

  async placeOf(source: CodeSource, offset: number): Promise<Place> {
    const { positionOf, map } = await getOrCreate(this.lookups, source, () => this.lookupFor(source));
    const { url } = source.file;
    const { origin } = new URL(url);
    const { line, column } = positionOf(source.offset + offset);
    const original = map && originalPositionFor(map, { line, column: column - 1 });
    if (!original?.source) return { file: pathOf(url, origin), line, column };
    return {
      file: pathOf(original.source, origin),
      line: original.line,
      column: original.column + 1,
      name: original.name ?? undefined,
    };
  }

  private async lookupFor({ file }: CodeSource): Promise<Lookup> {
    const map =
      file.kind === 'document' ? undefined : await loadSourceMap(file, async (url) => this.code.maps.get(url));
    return { positionOf: positionsIn(file.text), map };
  }
}
