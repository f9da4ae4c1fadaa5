import { getOrCreate } from '../../model/collections.ts';
import { templateOf } from '../../model/template.ts';
import { listen } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { onConstruct, wrap } from '../wrap.ts';
import { background, giveUpOn, hold } from './activity.ts';
import { Channel } from './channel.ts';
import { requestKey } from './requests.ts';

const PATIENCE_MS = { connection: 5000, server: 1000, worker: 3000, broadcast: 300 };

const channels = new WeakMap<EventTarget, Channel>();
/** The two ports of each of the app's message channels. */
const otherEnds = new WeakMap<object, MessagePort>();

/** What kind of message this is, as far as its outside tells. */
function kindOf(message: unknown): string {
  if (typeof message === 'string') return templateOf(message.slice(0, 24));
  if (typeof message !== 'object' || message === null) return typeof message;
  const { type, cmd, command, action, event, method } = message as Record<string, unknown>;
  return String([type, cmd, command, action, event, method].find((tag) => typeof tag === 'string') ?? 'message');
}

function askAfter(channel: Channel | undefined, [message, options]: unknown[]): void {
  if (!channel) return;
  channel.ask(`after ${kindOf(message)}`);
  // The answer may come through a port that went with the message.
  const transferred = Array.isArray(options) ? options : (options as StructuredSerializeOptions | undefined)?.transfer;
  for (const port of (transferred ?? []).flatMap((one) => otherEnds.get(one) ?? [])) {
    channels.set(port, channel);
    channel.watch(port);
  }
}

function send(call: () => void, target: EventTarget, parameters: unknown[]): void {
  call();
  askAfter(channels.get(target), parameters);
}

function close(call: () => void, target: EventTarget): void {
  call();
  channels.get(target)?.stopListening();
}

export function installChannels(realm: Realm, home: string): void {
  installServerChannels(realm, home);
  installWorkerChannels(realm, home);
  installServiceWorkerChannel(realm);
  installBroadcastChannels(realm);
}

function installServerChannels(realm: Realm, home: string): void {
  function connect(target: WebSocket | EventSource, [address]: unknown[]): void {
    const name = requestKey('stream', address, realm, home);
    const channel = new Channel(realm, name, PATIENCE_MS.server);
    channels.set(target, channel);
    channel.gate(target);
    const connected = background.has(name) ? undefined : hold(PATIENCE_MS.connection, () => giveUpOn(name));
    listen(target, 'open', () => {
      channel.ask('on opening');
      connected?.();
    });
    listen(target, 'error', () => {
      channel.stopListening();
      connected?.();
    });
  }

  onConstruct(realm, 'WebSocket', connect);
  onConstruct(realm, 'EventSource', connect);
  wrap(realm.WebSocket.prototype, 'send', send);
  wrap(realm.WebSocket.prototype, 'close', close);
  wrap(realm.EventSource.prototype, 'close', close);
  // An event stream's messages come under names that only its listeners know.
  wrap(realm.EventSource.prototype, 'addEventListener', (call, source, [type]) => {
    if (type !== 'open' && type !== 'error' && type !== 'message') channels.get(source)?.gate(source, String(type));
    return call();
  });
}

function installWorkerChannels(realm: Realm, home: string): void {
  function start(worker: EventTarget, port: EventTarget, address: unknown): void {
    const name = requestKey('worker', String(address).replace(/^data:.*/s, 'data:'), realm, home);
    const channel = new Channel(realm, name, PATIENCE_MS.worker);
    channels.set(port, channel);
    channel.gate(port);
    // A shared worker runs already, and only greets each new page.
    channel.ask('on starting', worker !== port);
    listen(worker, 'error', () => channel.stopListening());
  }

  onConstruct(realm, 'Worker', (worker, [address]) => start(worker, worker, address));
  onConstruct(realm, 'SharedWorker', (worker, [address]) => start(worker, worker.port, address));
  onConstruct(realm, 'MessageChannel', ({ port1, port2 }) => otherEnds.set(port1, port2).set(port2, port1));
  wrap(realm.Worker.prototype, 'postMessage', send);
  wrap(realm.Worker.prototype, 'terminate', close);
  wrap(realm.MessagePort.prototype, 'postMessage', send);
  wrap(realm.MessagePort.prototype, 'close', close);
}

function installServiceWorkerChannel(realm: Realm): void {
  let channel: Channel | undefined;
  wrap(realm.ServiceWorker?.prototype, 'postMessage', (call, _worker, parameters) => {
    call();
    if (!channel) {
      channel = new Channel(realm, 'service worker', PATIENCE_MS.server);
      channel.watch(realm.navigator.serviceWorker);
    }
    askAfter(channel, parameters);
  });
}

function installBroadcastChannels(realm: Realm): void {
  const named = new Map<string, Channel>();
  onConstruct(realm, 'BroadcastChannel', (target) => {
    const name = `broadcast ${templateOf(target.name)}`;
    const channel = getOrCreate(named, name, () => new Channel(realm, name, PATIENCE_MS.broadcast));
    channels.set(target, channel);
    channel.watch(target);
  });
  wrap(realm.BroadcastChannel.prototype, 'postMessage', send);
}
