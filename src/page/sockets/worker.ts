import type { WriteRule } from '../../safety/writes.ts';
import { mayWrite } from '../../safety/writes.ts';
import type { SocketMessage } from './guard.ts';
import { guardSockets, WORKER_REPORTS } from './guard.ts';
import { prefixInlineWorkers } from './inline-workers.ts';

// Runs before the code of every worker, and of each module that one imports.

/** Defined by the script that wraps this bundle. */
declare const writes: WriteRule;
declare const prelude: string;

if ('WorkerGlobalScope' in globalThis && !(WORKER_REPORTS in globalThis)) {
  Object.defineProperty(globalThis, WORKER_REPORTS, { value: true });
  const reports = new BroadcastChannel(WORKER_REPORTS);
  let offline = false;
  reports.onmessage = ({ data }: MessageEvent<SocketMessage | boolean>): void => {
    if (typeof data === 'boolean') offline = data;
  };
  guardSockets(globalThis, (url) => {
    const sent = !offline && mayWrite(writes, 'WS', new URL(url));
    reports.postMessage({ url, sent } satisfies SocketMessage);
    return sent;
  });
  prefixInlineWorkers(globalThis, prelude);
}
