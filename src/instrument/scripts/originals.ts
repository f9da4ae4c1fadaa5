import { type TraceMap, traceSegment } from '@jridgewell/trace-mapping';
import type { Position, SourceFile } from '../../model/mutant.ts';
import { LINE_BREAK, type Locate, positionsIn } from '../places.ts';
import { pathOf } from './paths.ts';
import type { FetchText } from './source-map.ts';
import { isVendorPath } from './vendor.ts';

/** One of the files that a script was built from. */
export interface Original {
  /** Its place among the map's sources. */
  index: number;
  url: string;
  path: string;
  isVendor: boolean;
  text?: string;
}

export function originalsOf(map: TraceMap, origin: string): Original[] {
  const ignored = new Set(map.ignoreList);
  return map.resolvedSources.map((url, index) => ({
    index,
    url,
    path: pathOf(url, origin),
    // In `webpack:///webpack/bootstrap` and the like, the telling part may be where a host would be.
    isVendor: ignored.has(index) || isVendorPath(url.startsWith('http') ? pathOf(url, origin) : url),
    text: map.sourcesContent?.[index] ?? undefined,
  }));
}

export async function withText(original: Original, fetchText: FetchText): Promise<Original> {
  if (original.text !== undefined || !original.url.startsWith('http')) return original;
  const text = await fetchText(original.url);
  const isFallbackPage = /^\s*<(!doctype|html)/i.test(text ?? '');
  return isFallbackPage ? original : { ...original, text };
}

export function filesOf(originals: readonly Original[]): SourceFile[] {
  return originals.flatMap(({ path, text }) => (text === undefined ? [] : [{ path, text }]));
}

/** Finds code in the chosen originals and leaves all else alone. With no text to show, the served place is used. */
export function locateOriginals(script: string, map: TraceMap, chosen: readonly Original[], served: Locate): Locate {
  const positionOf = positionsIn(script);
  const files = new Map(chosen.map(({ index, path, text }) => [index, { path, lines: text?.split(LINE_BREAK) }]));

  /** A map marks only where tokens start, so the distance from the last mark is taken to be unchanged. */
  function trace(offset: number): (Position & { source: number }) | undefined {
    const { line, column } = positionOf(offset);
    const segment = traceSegment(map, line - 1, column - 1);
    if (!segment || segment.length === 1) return undefined;
    return { source: segment[1], line: segment[2] + 1, column: segment[3] + column - segment[0] };
  }

  return (start, end) => {
    const first = trace(start);
    const file = first && files.get(first.source);
    if (!first || !file) return undefined;
    const { path, lines } = file;
    if (!lines || first.line > lines.length) return served(start, end);
    const within = (line: number, column: number): Position => ({
      line,
      column: Math.min(column, (lines[line - 1]?.length ?? 0) + 1),
    });
    // A minifier shortens names, so the original's last word may go on.
    const pastWord = ({ line, column }: Position): Position =>
      within(line, column + (/^[\w$]+/.exec(lines[line - 1]?.slice(column - 1) ?? '')?.[0].length ?? 1));
    const last = trace(end - 1);
    const isInOrder =
      last?.source === first.source &&
      last.line <= lines.length &&
      (last.line - first.line || last.column - first.column) >= 0;
    return {
      file: path,
      start: within(first.line, first.column),
      end: isInOrder ? pastWord(last) : within(first.line, first.column + end - start),
    };
  };
}
