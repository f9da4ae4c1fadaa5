import { once } from 'node:events';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, sep } from 'node:path';
import { unescape as decoded } from 'node:querystring';
import sirv from 'sirv';
import { GuiripError } from '../../model/errors.ts';

/** What sirv tries for a path. */
const SPELLINGS = ['', '.html', '.htm', '/index.html', '/index.htm', '/index'];

/** Serves a folder, or a page's folder, on loopback. */
export async function serve(target: string): Promise<{ url: URL; close: () => void }> {
  const isFolder = statSync(target).isDirectory();
  if (isFolder && !existsSync(join(target, 'index.html'))) {
    throw new GuiripError(
      'bad-target',
      `The folder "${target}" has no index.html. Give the folder that the app's build writes, or the page itself.`,
    );
  }
  const root = realpathSync(isFolder ? target : dirname(target));
  // `dev` reads the disk on each request, where the default would first list the whole tree.
  const files = sirv(root, {
    dev: true,
    single: true,
    setHeaders: (response): void => void response.setHeader('cache-control', 'max-age=3600, immutable'),
  });
  const server = createServer((request, response) => {
    if (leadsOutside(root, request.url?.split('?')[0] ?? '')) response.writeHead(404).end();
    else files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = isFolder ? '' : encodeURI(basename(target));
  return {
    url: new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${page}`),
    close: (): void => server.close().closeAllConnections(),
  };
}

/** By dots, or by a symbolic link. */
function leadsOutside(root: string, path: string): boolean {
  const file = join(root, decoded(path)).replace(/[\\/]$/, '');
  return SPELLINGS.map((ending) => (file === root && ending.startsWith('.') ? file : file + ending)).some(
    (one) => existsSync(one) && !`${realpathSync(one)}${sep}`.startsWith(root + sep),
  );
}
