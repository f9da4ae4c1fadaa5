import { getOrCreate } from '../../model/collections.ts';
import { wrap, wrapConstructor } from '../wrap.ts';
// Runs in pages and in workers. The browser's interception of requests does not see a socket's messages.

/** The channel on which a worker tells its page of a message, and hears whether the step must send none. */
export const WORKER_REPORTS = '__guirip_sockets';

export interface SocketMessage {
  url: string;
  sent: boolean;
}

type Stream = { url: string };
type Opened = Promise<{ writable: WritableStream }>;

/** Lets a message out only if `maySend` agrees, whichever kind of socket it is written to. */
export function guardSockets(scope: typeof globalThis, maySend: (url: string) => boolean): void {
  wrap(scope.WebSocket.prototype, 'send', (call, { url }) => (maySend(url) ? call() : undefined));
  guardSocketStreams(scope, maySend);
  // Its streams are too many to watch, so the connection itself counts as a message.
  wrapConstructor(scope, 'WebTransport', (construct, [url]) => {
    if (maySend(String(url))) return construct();
    throw new DOMException('The connection was blocked.', 'NetworkError');
  });
}

function guardSocketStreams(scope: typeof globalThis, maySend: (url: string) => boolean): void {
  const prototype: Stream | undefined = Reflect.get(scope, 'WebSocketStream')?.prototype;
  const opened = prototype && Object.getOwnPropertyDescriptor(prototype, 'opened')?.get;
  if (!opened) return;
  const guarded = new WeakMap<Stream, Opened>();
  const guard = async (stream: Stream): Opened => {
    const connection: Awaited<Opened> = await opened.call(stream);
    const writer = connection.writable.getWriter();
    const writable = new scope.WritableStream({
      write: (chunk): Promise<void> | undefined => (maySend(stream.url) ? writer.write(chunk) : undefined),
      close: (): Promise<void> => writer.close(),
      abort: (reason): Promise<void> => writer.abort(reason),
    });
    return { ...connection, writable };
  };
  Object.defineProperty(prototype, 'opened', {
    get(this: Stream): Opened {
      return getOrCreate(guarded, this, () => guard(this));
    },
  });
}
