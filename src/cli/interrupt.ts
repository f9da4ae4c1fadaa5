import { constants } from 'node:os';

/** npm passes a Ctrl-C on to a program that the terminal has told already, so one key press may come twice. */
const SAME_PRESS_MS = 1000;

/** The reason with which a job is aborted. */
export class Interrupted extends Error {
  constructor(readonly exitCode: number) {
    super('Interrupted');
  }
}

let running: AbortController | undefined;
let abortedAt: number | undefined;

/** Runs a job that the first Ctrl-C aborts, so that it can do its last reset. */
export function interruptible<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  running = new AbortController();
  const { signal } = running;
  return job(signal).finally(() => {
    running = undefined;
    // The interrupt is the outcome, even if the job was nearly done or failed because of it.
    signal.throwIfAborted();
  });
}

/** Exiting, unlike dying of the signal, closes the browsers and frees the --out folder. */
export function handleSignals(): void {
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.on(name, () => interrupt(exitCodeOf(name)));
  // The terminal is gone, so there is nobody to end a reset that hangs.
  process.on('SIGHUP', () => process.exit(exitCodeOf('SIGHUP')));
}

function interrupt(exitCode: number): void {
  if (abortedAt !== undefined && performance.now() - abortedAt < SAME_PRESS_MS) return;
  if (!running || running.signal.aborted) process.exit(exitCode);
  abortedAt = performance.now();
  running.abort(new Interrupted(exitCode));
}

function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
