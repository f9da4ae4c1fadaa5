import type { Progress } from '../config/options.ts';

/** Shows the job's progress on stderr, and clears it before anything else is printed. */
export async function withProgress<T>(job: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const { progressDisplay } = await import('../report/terminal/progress.ts');
  const display = progressDisplay(process.stderr);
  try {
    return await job(display.show);
  } finally {
    display.close();
  }
}
