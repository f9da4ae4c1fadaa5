import { mayWrite } from '../../safety/writes.ts';
import { listen } from '../builtins.ts';
import type { PageSettings, Reading, Realm } from '../protocol.ts';
import type { SocketMessage } from './guard.ts';
import { guardSockets, WORKER_REPORTS } from './guard.ts';
import { prefixInlineWorkers } from './inline-workers.ts';

const messages = { sent: false, blocked: new Set<string>() };
let offline = false;
let workers: BroadcastChannel | undefined;

export function beginSockets(isOffline: boolean): void {
  if (offline !== isOffline) workers?.postMessage(isOffline);
  offline = isOffline;
  messages.sent = false;
  messages.blocked.clear();
}

export function messagesOfStep(): Reading['messages'] {
  return { sent: messages.sent, blocked: [...messages.blocked] };
}

function note({ url, sent }: SocketMessage): void {
  if (sent) messages.sent = true;
  else messages.blocked.add(url);
}

export function installSockets(realm: Realm, { writes, workerPrelude }: PageSettings): void {
  guardSockets(realm, (url) => {
    const sent = !offline && mayWrite(writes, 'WS', new URL(url));
    note({ url, sent });
    return sent;
  });
  prefixInlineWorkers(realm, workerPrelude);
}

export function hearWorkersSockets(): void {
  workers = new BroadcastChannel(WORKER_REPORTS);
  listen<MessageEvent<SocketMessage | boolean>>(
    workers,
    'message',
    ({ data }) => typeof data === 'object' && note(data),
  );
}
