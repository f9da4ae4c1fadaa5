import { listen, wrap } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { activity, hold, holdFor, noteActivity } from './activity.ts';

const TRAVERSAL_PATIENCE_MS = 300;

type Methods = Record<string, () => Promise<unknown>>;

/** The browser's own slow work, by owner. Some owners exist only on a secure origin. */
function promiseMethods(realm: Realm): [object | undefined, string[]][] {
  return [
    [realm, ['createImageBitmap']],
    [realm.Blob.prototype, ['text', 'arrayBuffer', 'bytes']],
    [realm.HTMLImageElement.prototype, ['decode']],
    [realm.FontFace.prototype, ['load']],
    [realm.WebAssembly, ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']],
    [realm.Clipboard?.prototype, ['read', 'readText', 'write', 'writeText']],
    [realm.CacheStorage?.prototype, ['open', 'match', 'has', 'keys', 'delete']],
    [realm.Cache?.prototype, ['match', 'matchAll', 'add', 'addAll', 'put', 'keys', 'delete']],
    [realm.ServiceWorkerContainer?.prototype, ['register', 'getRegistration', 'getRegistrations']],
    [
      realm.SubtleCrypto?.prototype,
      [
        'digest',
        'encrypt',
        'decrypt',
        'sign',
        'verify',
        'generateKey',
        'importKey',
        'exportKey',
        'deriveKey',
        'deriveBits',
      ],
    ],
    [realm.Permissions.prototype, ['query']],
  ];
}

function holdUntil<T extends EventTarget>(target: T, types: string[], patienceMs?: number): T {
  const release = hold(patienceMs);
  for (const type of types) listen(target, type, release);
  return target;
}

export function installAsyncApis(realm: Realm): void {
  for (const [owner, names] of promiseMethods(realm)) {
    for (const name of names) wrap(owner as Methods | undefined, name, (call) => holdFor(call()));
  }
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
    const [callback] = parameters as [BlobCallback];
    const release = hold();
    parameters[0] = (blob: Blob | null): void => {
      release();
      callback(blob);
    };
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
