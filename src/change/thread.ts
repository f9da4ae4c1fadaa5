import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Comparer } from './comparer.ts';

/** A syntax tree is as deep as its longest chain of calls or sums. */
const STACK_MB = 64;

/** A tree dies as soon as it is outlined, and is not worth copying from one generation to the next. */
const YOUNG_MB = 192;

/** A `Comparer` in a thread of its own. It takes its calls in order. */
export class ComparerThread implements AsyncDisposable {
  private worker: Worker | undefined;

  private readonly inTurn = pLimit(1);

  call<K extends keyof Comparer>(
    method: K,
    ...parameters: Parameters<Comparer[K]>
  ): Promise<Awaited<ReturnType<Comparer[K]>>> {
    return this.inTurn(async () => {
      this.worker ??= new Worker(createRequire(import.meta.url).resolve('#change-worker'), {
        execArgv: [],
        env: {},
        resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: YOUNG_MB },
      });
      this.worker.postMessage([method, ...parameters]);
      const [result] = await once(this.worker, 'message');
      return result;
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.inTurn.clearQueue();
    await this.worker?.terminate();
  }
}
