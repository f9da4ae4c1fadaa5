import type { Options } from '../index.ts';
import { progressDisplay } from '../light.ts';

/** Shows the job's progress and notes on stderr, and clears the progress before anything else is printed. */
export async function withProgress<T>(job: (onEvent: Options['onEvent']) => Promise<T>): Promise<T> {
  const display = await progressDisplay(process.stderr);
  try {
    return await job((event) => {
      if (event.type === 'progress') display.show(event.progress);
      if (event.type === 'note') display.note(event.message);
    });
  } finally {
    display.close();
  }
}
