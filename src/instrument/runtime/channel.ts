import { type HitKind, LETTERS, type RuntimeSettings } from './protocol.ts';

/** `HITS_CHANNEL`. Read as a bare name, since a module may have a `globalThis` of its own. */
declare const __guirip_hits: ((report: string) => void) | undefined;

export type HitRecorder = (number: number) => void;

export interface ReportChannel {
  sendNow(word: string): void;
  /** Gives a function that reports each number once, in a batch at the end of the synchronous run. */
  recorder(kind: HitKind): HitRecorder;
}

/** Uses `await`, which unlike `queueMicrotask` and `then` no app can replace. */
export async function afterThisRun(task: () => void): Promise<void> {
  await undefined;
  task();
}

export function createChannel({ script, mode, size }: RuntimeSettings): ReportChannel {
  let batch = '';

  function send(words: string): void {
    if (typeof __guirip_hits === 'function') __guirip_hits(script + words);
  }

  function flush(): void {
    const words = batch;
    batch = '';
    send(words);
  }

  return {
    sendNow: (word) => send(` ${word}`),
    recorder(kind) {
      if (mode !== 'measure') return () => {};
      const seen = new Uint8Array(size);
      return (number) => {
        if (seen[number]) return;
        seen[number] = 1;
        if (!batch) void afterThisRun(flush);
        batch += ` ${LETTERS[kind]}${number}`;
      };
    },
  };
}
