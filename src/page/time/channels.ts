import { templateOf } from '../../model/template.ts';
import { listen, onConstruct, realNow, wrap } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { background, giveUpOn, hold } from './activity.ts';
import { putInInbox } from './replies.ts';
import { requestKey } from './requests.ts';

/** Nothing says whether a message will be answered, or how often. So these waits are for silence. */
const WAIT_MS = {
  connection: 5000,
  firstFromServer: 1000,
  firstFromWorker: 3000,
  second: 40,
  further: 250,
  /** A channel that has not fallen silent by then never does. */
  whole: 4000,
};

/** A socket, an event stream or a worker. The app hears from it only while a step awaits its answer. */
class Channel {
  private readonly held: MessageEvent[] = [];
  private listening?: { key: string; since: number; heard: number; release: () => void };

  constructor(
    private readonly realm: Realm,
    private readonly target: EventTarget,
    private readonly name: string,
    private readonly patienceMs: number,
  ) {
    this.watch('message');
  }

  watch(type: string): void {
    listen(this.target, type, this.onMessage);
  }

  /** Waits for the answer to something, unless that kind of thing is known to get none. */
  ask(about: string): void {
    const key = `${this.name} ${about}`;
    if (background.has(key) || this.listening?.heard === 0) return;
    this.listening?.release();
    const release = hold(this.patienceMs, () => {
      this.listening = undefined;
      giveUpOn(key);
    });
    this.listening = { key, since: realNow(), heard: 0, release };
  }

  stopListening(): void {
    this.listening?.release();
    this.listening = undefined;
  }

  private readonly onMessage = (event: MessageEvent): void => {
    if (!event.isTrusted) return;
    const { listening } = this;
    if (!listening) {
      event.stopImmediatePropagation();
      const { data, origin, lastEventId } = event;
      this.held.push(new this.realm.MessageEvent(event.type, { data, origin, lastEventId, ports: [...event.ports] }));
      if (this.held.length === 1) putInInbox(() => this.flush());
      return;
    }
    this.flush();
    listening.release();
    if (realNow() - listening.since > WAIT_MS.whole) {
      giveUpOn(listening.key);
      this.listening = undefined;
    } else {
      listening.release = hold(listening.heard++ ? WAIT_MS.further : WAIT_MS.second, () => this.stopListening());
    }
  };

  private flush(): void {
    for (const event of this.held.splice(0)) this.target.dispatchEvent(event);
  }
}

/** What kind of message this is, as far as its outside tells. */
function kindOf(message: unknown): string {
  if (typeof message === 'string') return templateOf(message.slice(0, 24));
  if (typeof message !== 'object' || message === null) return typeof message;
  const { type, cmd, command, action, event, method } = message as Record<string, unknown>;
  return String([type, cmd, command, action, event, method].find((tag) => typeof tag === 'string') ?? 'message');
}

export function installChannels(realm: Realm, home: string): void {
  const channels = new WeakMap<EventTarget, Channel>();

  function connect(target: WebSocket | EventSource, [address]: unknown[]): void {
    const name = requestKey('stream', address, realm, home);
    const channel = new Channel(realm, target, name, WAIT_MS.firstFromServer);
    channels.set(target, channel);
    const connected = background.has(name) ? undefined : hold(WAIT_MS.connection, () => giveUpOn(name));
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
  onConstruct(realm, 'Worker', (worker, [address]) => {
    const channel = new Channel(realm, worker, requestKey('worker', address, realm, home), WAIT_MS.firstFromWorker);
    channels.set(worker, channel);
    channel.ask('on starting');
    listen(worker, 'error', () => channel.stopListening());
  });

  const askAfter = (call: () => void, target: EventTarget, [message]: unknown[]): void => {
    call();
    channels.get(target)?.ask(`after ${kindOf(message)}`);
  };
  const stopAfter = (call: () => void, target: EventTarget): void => {
    call();
    channels.get(target)?.stopListening();
  };
  wrap(realm.WebSocket.prototype, 'send', askAfter);
  wrap(realm.Worker.prototype, 'postMessage', askAfter);
  wrap(realm.WebSocket.prototype, 'close', stopAfter);
  wrap(realm.EventSource.prototype, 'close', stopAfter);
  wrap(realm.Worker.prototype, 'terminate', stopAfter);
  // An event stream's messages come under names that only its listeners know.
  wrap(realm.EventSource.prototype, 'addEventListener', (call, source, [type]) => {
    if (type !== 'open' && type !== 'error') channels.get(source)?.watch(String(type));
    return call();
  });
}
