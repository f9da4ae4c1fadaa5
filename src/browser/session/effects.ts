import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import type { Download, Request } from '@playwright/test';
import { shortHash } from '../../model/hash.ts';
import { effectWidget, type Widget } from '../../model/state.ts';
import { relativeUrl, withoutBuildStamp } from '../../model/template.ts';
import { isPartOfBuild } from '../../safety/requests.ts';
import { keepsLogin } from '../network/policy.ts';
import type { Instance } from '../targets/build.ts';

export const LONGEST_TEXT = 4000;

/** A call's address without its host, since two builds may call their API on different ones. */
export function addressOfCall(url: URL, instance: Instance): string {
  return withoutBuildStamp(
    url.origin === instance.origin ? relativeUrl(url.href, instance.home) : url.pathname + url.search,
  );
}

export function requestEffect(request: Request, instance: Instance): Widget | undefined {
  const [method, type, url] = [request.method(), request.resourceType(), new URL(request.url())];
  const isCall = type === 'fetch' || type === 'xhr' || (url.origin === instance.origin && type === 'ping');
  const counts = method === 'GET' ? isCall && !isPartOfBuild(url) : isCall || type === 'document';
  // When a token is refreshed depends on its age, and not on the step.
  if (
    !counts ||
    !url.protocol.startsWith('http') ||
    keepsLogin({ method, url, type: type === 'document' ? 'Document' : type, body: request.postData() ?? '' }, instance)
  )
    return undefined;
  return effectWidget('request', `${method} ${addressOfCall(url, instance)}`, bodyOf(request));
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
  const content = failure ? `failed: ${failure}` : textOf(await buffer(await download.createReadStream()));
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
