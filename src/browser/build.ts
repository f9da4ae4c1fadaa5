import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join } from 'node:path';
import sirv from 'sirv';
import { GuiripError } from '../model/errors.ts';

const ANSWER_WITHIN_MS = 20_000;
const MOST_REDIRECTS = 10;
const HOST_AND_PORT = /^(localhost|[\w.-]+:\d+|\d+(\.\d+){3}|\[[\d:a-f]+\](:\d+)?)(\/|$)/i;

/** One build of the app, up and answering. */
export interface Build extends AsyncDisposable {
  /** The target as the user gave it. */
  target: string;
  url: string;
  origin: string;
  /** The URL without query or fragment. */
  home: string;
}

/** Serves a folder or a page on loopback, or checks that a URL answers. */
export async function openBuild(target: string): Promise<Build> {
  if (existsSync(target)) return serve(target);
  const url = URL.parse(HOST_AND_PORT.test(target) ? `http://${target}` : target);
  if (url?.protocol === 'http:' || url?.protocol === 'https:')
    return buildAt(target, await canonicalUrl(url), async () => undefined);
  throw new GuiripError(
    'bad-target',
    `There is no folder "${target}". Give a folder that holds index.html, or a URL that starts with http:// or https://.`,
  );
}

function buildAt(target: string, url: URL, close: () => Promise<void>): Build {
  return { target, url: url.href, origin: url.origin, home: url.origin + url.pathname, [Symbol.asyncDispose]: close };
}

async function serve(target: string): Promise<Build> {
  const isFolder = statSync(target).isDirectory();
  if (isFolder && !existsSync(join(target, 'index.html'))) {
    throw new GuiripError(
      'bad-target',
      `The folder "${target}" has no index.html. Give the folder that the app's build writes, or the page itself.`,
    );
  }
  // `dev` reads the disk on each request, where the default would first list the whole tree.
  const files = sirv(isFolder ? target : dirname(target), {
    dev: true,
    single: true,
    setHeaders: (response): void => void response.setHeader('cache-control', 'max-age=3600'),
  });
  const server = createServer(files).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const page = isFolder ? '' : encodeURIComponent(basename(target));
  return buildAt(target, new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${page}`), async () => {
    server.close();
    server.closeAllConnections();
  });
}

/** Follows redirects to another scheme or to `www`, since the scope is the origin where the app ends up. */
async function canonicalUrl(start: URL): Promise<URL> {
  let entry = start;
  let url = start;
  for (let hop = 0; hop < MOST_REDIRECTS; hop++) {
    const response = await ask(url);
    const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
    if (response.status >= 400) {
      throw new GuiripError(
        'bad-target',
        `${url} answers ${response.status} ${response.statusText}. Give the address of a page that opens in a browser.`,
      );
    }
    if (!location) return entry;
    const next = new URL(location, url);
    if (next.hostname.replace(/^www\./, '') !== start.hostname.replace(/^www\./, '')) {
      throw new GuiripError(
        'bad-target',
        `${start} redirects to another site, ${next.origin}. If the app is there, give that address.`,
      );
    }
    // A redirect within the origin may depend on cookies, so the browser takes it anew in every test.
    if (next.origin !== url.origin || next.pathname === `${url.pathname}/`)
      entry = Object.assign(new URL(next), { hash: next.hash || start.hash });
    else return entry;
    url = next;
  }
  throw new GuiripError(
    'bad-target',
    `${start} redirects without end. Give the address of a page that opens in a browser.`,
  );
}

async function ask(url: URL): Promise<Response> {
  try {
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { accept: 'text/html,*/*' },
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
    await response.body?.cancel();
    return response;
  } catch (error) {
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    throw notAnswering(url.href, cause?.code ?? cause?.message ?? message);
  }
}

export function notAnswering(url: string, cause: string): GuiripError {
  return new GuiripError(
    'bad-target',
    `${url} does not answer (${cause}). Start the app's server, or correct the address.`,
  );
}
