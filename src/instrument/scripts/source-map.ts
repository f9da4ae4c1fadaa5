import { unescape as decodePercents } from 'node:querystring';
import { FlattenMap, type TraceMap } from '@jridgewell/trace-mapping';
import { z } from 'zod';

/** Gives the body of a successful response, and nothing for a failed or forbidden request. */
export type FetchText = (url: string) => Promise<string | undefined>;

export interface ServedScript {
  url: string;
  text: string;
  /** With names in lower case. */
  headers?: Record<string, string>;
}

const COMMENT = /\/[/*][#@] sourceMappingURL=([^\s'"`*]+)[ \t]*(?:\*\/)?[ \t]*$/gm;
/** Some servers put this line before JSON, so that it cannot be run as a script. */
const GUARD_LINE = /^\uFEFF?(\)\]\}'.*)?/;

const plainMap = z.object({
  sources: z.array(z.string().nullable()),
  names: z.array(z.string()).optional(),
  mappings: z.string(),
  sourceRoot: z.string().nullish(),
  sourcesContent: z.array(z.string().nullable()).nullish(),
  ignoreList: z.array(z.int()).optional(),
});
const offset = z.object({ line: z.int().min(0), column: z.int().min(0) });
const anyMap = z.union([plainMap, z.object({ sections: z.array(z.object({ offset, map: plainMap })) })]);

function decodeDataUrl(url: string): string {
  const comma = url.indexOf(',');
  const data = decodePercents(url.slice(comma + 1));
  return url.slice(0, comma).endsWith(';base64') ? Buffer.from(data, 'base64').toString() : data;
}

function parseMap(text: string, base: string): TraceMap | undefined {
  try {
    const map = JSON.parse(text.replace(GUARD_LINE, ''));
    return anyMap.safeParse(map).success ? new FlattenMap(map, base) : undefined;
  } catch (error) {
    // A server with a fallback route answers for a missing map with a page.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The address of the map that a script names. It may be a data URL. */
export function sourceMapUrlOf({ url, text, headers }: ServedScript): string | undefined {
  const link = headers?.sourcemap ?? headers?.['x-sourcemap'] ?? [...text.matchAll(COMMENT)].at(-1)?.[1];
  return link?.startsWith('data:') ? link : link && URL.parse(link, url)?.href;
}

/** Nothing where the script names no map, or one that is missing or broken. */
export async function loadSourceMap(script: ServedScript, fetchText: FetchText): Promise<TraceMap | undefined> {
  const link = sourceMapUrlOf(script);
  if (!link) return undefined;
  if (link.startsWith('data:')) return parseMap(decodeDataUrl(link), script.url);
  const body = await fetchText(link);
  return body === undefined ? undefined : parseMap(body, link);
}
