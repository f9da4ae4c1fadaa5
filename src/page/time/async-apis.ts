import { listen } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { wrap } from '../wrap.ts';
import { activity, hold, holdFor, noteActivity, startingWith } from './activity.ts';

const TRAVERSAL_PATIENCE_MS = 300;

type Methods = Record<string, () => unknown>;

/** Interfaces whose promises the browser settles by itself. Some exist only on a secure origin. */
const SELF_SETTLING = [
  ...['Blob', 'Cache', 'CacheStorage', 'Clipboard', 'ClipboardItem', 'CookieStore', 'FontFace', 'ImageDecoder'],
  ...['FileSystemHandle', 'FileSystemDirectoryHandle', 'FileSystemFileHandle', 'FileSystemWritableFileStream'],
  ...['MediaCapabilities', 'NavigatorUAData', 'OfflineAudioContext', 'Permissions', 'ServiceWorkerContainer'],
  ...['ServiceWorkerRegistration', 'StorageBucket', 'StorageBucketManager', 'StorageManager', 'SubtleCrypto'],
];

/** Such methods of other interfaces. */
const SELF_SETTLING_METHODS = {
  BaseAudioContext: ['decodeAudioData'],
  CSSStyleSheet: ['replace'],
  Document: ['exitFullscreen'],
  Element: ['requestFullscreen'],
  HTMLImageElement: ['decode'],
  IDBFactory: ['databases'],
  LockManager: ['query'],
  MediaDevices: ['enumerateDevices'],
  OffscreenCanvas: ['convertToBlob'],
  Scheduler: ['yield'],
};

function holdForPromises(realm: Realm, owner: object | undefined, names = methodsOf(owner)): void {
  for (const name of names)
    wrap(owner as Methods | undefined, name, (call) => {
      const result = call();
      return result instanceof realm.Promise ? holdFor(result) : result;
    });
}

function methodsOf(owner: object = {}): string[] {
  return Object.keys(owner).filter((name) => Object.getOwnPropertyDescriptor(owner, name)?.writable);
}

function installPromises(realm: Realm): void {
  const prototypeOf = (name: string): object | undefined => Reflect.get(realm, name)?.prototype;
  for (const name of SELF_SETTLING) holdForPromises(realm, prototypeOf(name));
  for (const [name, methods] of Object.entries(SELF_SETTLING_METHODS))
    holdForPromises(realm, prototypeOf(name), methods);
  holdForPromises(realm, realm, ['createImageBitmap']);
  holdForPromises(realm, realm.WebAssembly, ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']);
  holdForPromises(realm, realm.Notification, ['requestPermission']);
  holdForPromises(realm, Object.getPrototypeOf(realm.document.fonts), ['load']);
}

/** What reads or writes a file piece by piece is made by a method, and has no interface of its own to wrap. */
function installFileStreams(realm: Realm): void {
  for (const name of ['entries', 'keys', 'values', Symbol.asyncIterator])
    wrap(realm.FileSystemDirectoryHandle?.prototype as unknown as Methods | undefined, name as string, (call) => {
      const entries = call() as object;
      holdForPromises(realm, entries, ['next']);
      return entries;
    });
  const file = realm.FileSystemWritableFileStream;
  if (file) {
    wrap(file.prototype, 'close', (call) => holdFor(call()));
    wrap(file.prototype, 'getWriter', (call) => {
      const writer = call();
      holdForPromises(realm, writer, ['write', 'close']);
      return writer;
    });
    wrap(realm.ReadableStream.prototype, 'pipeTo', (call, _self, [sink]) =>
      sink instanceof file ? holdFor(call()) : call(),
    );
  }
  wrap(realm.Blob.prototype, 'stream', (call) => {
    const reader = call().getReader();
    return new realm.ReadableStream({
      type: 'bytes',
      async pull(controller): Promise<void> {
        const { done, value } = await holdFor(reader.read());
        if (!done) return controller.enqueue(value);
        controller.close();
        controller.byobRequest?.respond(0);
      },
      cancel: (reason): Promise<void> => reader.cancel(reason),
    });
  });
}

function holdUntil<T extends EventTarget>(target: T, types: string[], patienceMs?: number): T {
  const release = hold(patienceMs);
  for (const type of types) listen(target, type, release);
  return target;
}

export function installAsyncApis(realm: Realm): void {
  installPromises(realm);
  installFileStreams(realm);
  for (const name of ['open', 'deleteDatabase'] as const) {
    wrap(realm.IDBFactory.prototype, name, (call) => holdUntil(call(), ['success', 'error', 'blocked']));
  }
  wrap(realm.IDBDatabase.prototype, 'transaction', (call) => holdUntil(call(), ['complete', 'abort']));
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer', 'readAsBinaryString'] as const) {
    wrap(realm.FileReader.prototype, name, (call, reader) => {
      call();
      holdUntil(reader, ['loadend']);
    });
  }
  wrap(realm.HTMLCanvasElement.prototype, 'toBlob', (call, _canvas, parameters) => {
    parameters[0] = startingWith(hold(), parameters[0]);
    call();
  });
  wrap(realm.Geolocation.prototype, 'getCurrentPosition', (call, _self, parameters) => {
    const release = hold();
    for (const index of [0, 1]) parameters[index] = startingWith(release, parameters[index]);
    call();
  });
  // The browser process answers these, and says nothing when there is no entry to go to.
  for (const name of ['back', 'forward', 'go'] as const) {
    wrap(realm.History.prototype, name, (call) => {
      call();
      holdUntil(realm, ['popstate'], TRAVERSAL_PATIENCE_MS);
    });
  }
  // Schedulers, such as React's, queue their next task as a message.
  const noteTask = (call: () => unknown): unknown => {
    noteActivity();
    return call();
  };
  wrap(realm.MessagePort.prototype, 'postMessage', noteTask);
  if (realm.navigation) {
    listen<NavigateEvent>(
      realm.navigation,
      'navigate',
      ({ downloadRequest }) => downloadRequest !== null && activity.downloads++,
    );
  }
  listen(realm, 'message', noteActivity);
  listen(realm, 'hashchange', noteActivity);
}
