import type { Crash } from '../../model/state.ts';

const PING_EVERY_MS = 500;

/** A page that answers pings and still does not settle is as good as hung after this long. */
const LONGEST_STEP_MS = 90_000;

/** A page that has begun so many navigations in one step, and still goes on, is caught in a loop. */
const MOST_NAVIGATIONS = 20;

export interface WatchedPage {
  ping(): Promise<unknown>;
  /** Whether silence has a good reason just now. */
  isExcused(): boolean;
  hasCrashed(): boolean;
  navigationCount(): number;
}

/** Gives the work's result, or the crash that keeps it from ever having one. */
export async function unlessHung<T>(
  work: Promise<T>,
  page: WatchedPage,
  limitMs: number,
): Promise<{ result: T } | { crash: Crash }> {
  let timer: NodeJS.Timeout | undefined;
  const failure = new Promise<{ crash: Crash }>((resolve, reject) => {
    // Counting ticks, not time, keeps a stall of this process from being blamed on the page.
    let ticks = 0;
    let silentTicks = 0;
    let pinging = false;
    const navigationsBefore = page.navigationCount();
    let navigations = navigationsBefore;
    timer = setInterval(() => {
      silentTicks = pinging && !page.isExcused() ? silentTicks + 1 : 0;
      if (page.hasCrashed()) resolve({ crash: { kind: 'page crash', message: 'The page crashed' } });
      if (silentTicks * PING_EVERY_MS >= limitMs || ++ticks * PING_EVERY_MS >= LONGEST_STEP_MS) {
        resolve({ crash: { kind: 'hang', message: 'The page stopped responding' } });
      }
      const goesOn = page.navigationCount() > navigations;
      navigations = page.navigationCount();
      if (goesOn && navigations - navigationsBefore >= MOST_NAVIGATIONS && ticks * PING_EVERY_MS >= limitMs)
        resolve({ crash: { kind: 'hang', message: 'The page keeps navigating' } });
      if (pinging) return;
      pinging = true;
      page.ping().then(() => {
        pinging = false;
      }, reject);
    }, PING_EVERY_MS);
  });
  try {
    return await Promise.race([work.then((result) => ({ result })), failure]);
  } finally {
    clearInterval(timer);
  }
}
