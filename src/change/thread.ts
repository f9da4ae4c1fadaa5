import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Comparer } from './comparer.ts';

const LIMITS = {
  // A syntax tree is as deep as its longest chain of calls or sums.
  stackSizeMb: 64,
  // A tree dies as soon as it is outlined, and is not worth copying from one generation to the next.
  maxYoungGenerationSizeMb: 192,
  maxOldGenerationSizeMb: 2048,
};

/** A `Comparer` in a thread of its own. It takes its calls in order. */
export class ComparerThread implements AsyncDisposable {
  /** Set once it has run out of memory or is disposed of. Its calls give nothing from then on. */
  hasEnded = false;
  private worker: Worker | undefined;
  private readonly inTurn = pLimit(1);

  call<K extends keyof Comparer>(
    method: K,
    ...parameters: Parameters<Comparer[K]>
  ): Promise<Awaited<ReturnType<Comparer[K]>> | undefined> {
    return this.inTurn(async () => {
      if (this.hasEnded) return undefined;
      this.worker ??= new Worker(createRequire(import.meta.url).resolve('#change-worker'), {
        execArgv: [],
        env: {},
        resourceLimits: LIMITS,
      });
      this.worker.postMessage([method, ...parameters]);
      const [result] = await once(this.worker, 'message').catch((error) => {
        if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        this.hasEnded = true;
        return [];
      });
      return result;
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.hasEnded = true;
    await this.worker?.terminate();
  }
}
