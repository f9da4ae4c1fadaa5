import { afterThisRun, type ReportChannel } from './channel.ts';
import { LETTERS, type LoopGuard, type Mode } from './protocol.ts';

/** Counts the iterations of all of a script's loops together. */
export function createLoopGuard(mode: Mode, channel: ReportChannel): LoopGuard {
  let bound = mode === 'measure' ? 0 : mode.loopLimit;
  let iterations = 0;
  let asyncIterations = 0;
  let isReported = false;

  function passBound(): void {
    if (mode === 'measure') {
      bound = bound * 4 || 1024;
      channel.sendNow(LETTERS.loopRun + bound);
      return;
    }
    // At once, since the app may catch the error and never yield.
    if (!isReported) channel.sendNow(LETTERS.loopLimit + bound);
    isReported = true;
    throw new RangeError(`guirip stopped a loop after ${bound} iterations`);
  }

  function reset(): void {
    iterations = 0;
  }

  return {
    loop() {
      if (iterations === 0) void afterThisRun(reset);
      if (++iterations > bound) passBound();
    },
    asyncLoop() {
      if (++asyncIterations > bound) passBound();
    },
  };
}
