import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { test as base } from '@playwright/test';

export type Routes = Record<string, (response: ServerResponse, request: IncomingMessage, faulty: boolean) => unknown>;

/** `serve` starts a build on loopback. In its page, `FAULTY` says which build it is. */
export const test = base.extend<{
  serve: (html: string, routes?: Routes, faulty?: boolean) => Promise<{ url: string; requests: string[] }>;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const servers: ReturnType<typeof createServer>[] = [];
    await use(async (html, routes = {}, faulty = false) => {
      const requests: string[] = [];
      const server = createServer((request, response) => {
        requests.push(`${request.method} ${request.url}`);
        const route = routes[request.url?.split('?')[0] ?? ''];
        if (route) return route(response, request, faulty);
        response.setHeader('content-type', 'text/html; charset=utf-8');
        response.end(`<!doctype html><title>Fixture</title>${html.replaceAll('FAULTY', String(faulty))}`);
      }).listen(0, '127.0.0.1');
      server.on('upgrade', (request) => server.emit('request', request));
      servers.push(server);
      await once(server, 'listening');
      return { url: `http://127.0.0.1:${server.address().port}/`, requests };
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
