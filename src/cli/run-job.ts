import type { Options, RunEvent } from '../index.ts';
import { progressDisplay } from '../light.ts';
import { interruptible } from './interrupt.ts';

/**
 * Runs a job that uses a browser. Shows its progress and notes on stderr, lets Ctrl-C abort it, and clears the progress
 * before anything else is printed.
 */
export async function runJob<T>(job: (controls: Pick<Options, 'onEvent' | 'signal'>) => Promise<T>): Promise<T> {
  const display = await progressDisplay(process.stderr);
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'progress') display.show(event.progress);
    if (event.type === 'note') display.note(event.message);
  };
  try {
    return await interruptible((signal) => {
      signal.addEventListener('abort', () => display.note('Stopping. Press Ctrl-C again to stop at once.'));
      return job({ onEvent, signal });
    });
  } finally {
    display.close();
  }
}
