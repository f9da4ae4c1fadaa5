import { mayWrite, type WriteRule } from '../safety/writes.ts';
import { wrap } from './builtins.ts';
import type { Reading, Realm } from './protocol.ts';

let messages: Reading['messages'];

export function beginSockets(): void {
  messages = undefined;
}

export function messagesOfStep(): Reading['messages'] {
  return messages;
}

/** The browser's guard on requests does not see a socket's messages, so they are stopped here. */
export function installSockets(realm: Realm, writes: WriteRule): void {
  wrap(realm.WebSocket.prototype, 'send', (call, socket) => {
    const isAllowed = mayWrite(writes, 'WS', new URL(socket.url));
    if (isAllowed) call();
    if (messages !== 'sent') messages = isAllowed ? 'sent' : 'blocked';
  });
}
