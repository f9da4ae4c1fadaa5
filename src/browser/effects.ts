import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import type { Download, Request } from 'playwright';
import { shortHash } from '../model/hash.ts';
import { effectWidget, type Widget } from '../model/state.ts';
import { relativeUrl, withoutBuildStamp } from '../model/template.ts';
import type { Build } from './build.ts';

const LONGEST_TEXT = 4000;

/** Fetching code or a template is how a build is put together, and no behaviour. */
const PART_OF_BUILD = /\.(m?js|css|wasm|map|svg|png|woff2?|html?)$/;

export function requestEffect(request: Request, build: Build): Widget | undefined {
  const [method, type, url] = [request.method(), request.resourceType(), new URL(request.url())];
  const own = url.origin === build.origin;
  const isCall = type === 'fetch' || type === 'xhr' || (own && type === 'ping');
  const counts = method === 'GET' ? isCall && !PART_OF_BUILD.test(url.pathname) : isCall || type === 'document';
  if (!counts || !url.protocol.startsWith('http')) return undefined;
  // Two builds may call their API on different hosts.
  const address = withoutBuildStamp(own ? relativeUrl(url.href, build.home) : url.pathname + url.search);
  return effectWidget('request', `${method} ${address}`, bodyOf(request));
}

function bodyOf(request: Request): string | undefined {
  const body = request.postDataBuffer();
  if (!body) return undefined;
  const type = request.headers()['content-type'] ?? '';
  const text = type.includes('urlencoded')
    ? [...new URLSearchParams(body.toString())].map((pair) => pair.join('=')).join('&')
    : textOf(body);
  const boundary = /boundary=(.+)/.exec(type)?.[1];
  return boundary ? text.replaceAll(boundary, '') : text;
}

export async function downloadEffect(download: Download): Promise<Widget> {
  const failure = await download.failure();
  const content = failure ? `failed: ${failure}` : textOf(await readFile(await download.path()));
  await download.delete();
  return effectWidget('download', download.suggestedFilename(), content);
}

/** Text stays text, so that noise in it can be masked by the token. */
function textOf(bytes: Buffer): string {
  if (!isUtf8(bytes)) return `${bytes.length} bytes, hash ${shortHash(bytes)}`;
  const text = bytes.toString();
  return text.length > LONGEST_TEXT
    ? `${text.slice(0, LONGEST_TEXT)}… hash ${shortHash(text.slice(LONGEST_TEXT))}`
    : text;
}
