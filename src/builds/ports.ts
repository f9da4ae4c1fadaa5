import { once } from 'node:events';
import { get as getHttp } from 'node:http';
import { get as getHttps } from 'node:https';
import { type AddressInfo, createServer } from 'node:net';
import { PORT, type WebServer } from '../config/web-server.ts';

const ANSWER_MS = 5000;

/** A server's settings for one build. */
export interface PlacedServer extends WebServer {
  port: number;
  url: string;
}

/** The `wanted` port if it is free, else any that is. */
export async function freePort(wanted = 0): Promise<number> {
  const server = createServer().listen(wanted, '127.0.0.1');
  const [listening] = await Promise.allSettled([once(server, 'listening')]);
  if (listening.status === 'rejected') return wanted === 0 ? Promise.reject(listening.reason) : freePort();
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Moves each server to its port. A port that the config spells out is changed in all of them, so that they find each other. */
export function onPorts(servers: readonly WebServer[], ports: readonly number[]): PlacedServer[] {
  const moves = new Map(
    servers.flatMap((server, index) => writtenPortsOf(server).map((port) => [port, String(ports[index])])),
  );
  return servers.map((server, index) => {
    const port = ports[index] ?? 0;
    const moved = (text: string): string =>
      text.replace(/(?<![\w.])\d{2,5}(?![\w.])/g, (number) => moves.get(number) ?? number).replace(PORT, String(port));
    return {
      ...server,
      port,
      url: moved(server.url ?? 'http://localhost:$PORT/'),
      build: server.build && moved(server.build),
      command: moved(server.command),
      env: Object.fromEntries(Object.entries(server.env ?? {}).map(([name, value]) => [name, moved(value)])),
    };
  });
}

function writtenPortsOf({ port, url = '' }: WebServer): string[] {
  return [port ?? [], URL.parse(url)?.port || []].flat().map(String);
}

/** A server that is still starting may answer with an error. */
export function answers(url: string): Promise<boolean> {
  const get = url.startsWith('https:') ? getHttps : getHttp;
  return new Promise((resolve) => {
    const request = get(
      url,
      { rejectUnauthorized: false, agent: false, signal: AbortSignal.timeout(ANSWER_MS) },
      ({ statusCode = 0 }) => {
        resolve(statusCode < 500);
        request.destroy();
      },
    );
    request.on('error', () => resolve(false));
  });
}
