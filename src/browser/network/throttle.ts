import { setTimeout } from 'node:timers/promises';

/** The browser keeps the process alive during a run. After an abort, a pause must not. */
const until = (ms: number): Promise<void> => setTimeout(ms, undefined, { ref: false });

/** After a refusal the rate is halved, from this one down to one request a second. */
const FIRST_BACKED_OFF_RATE = 16;

/** Spaces out the pages and API calls of a whole run, and holds them back when a server asks for that. */
export class Throttle {
  private nextAt = 0;
  private pausedUntil = 0;

  constructor(private perSecond = Number.POSITIVE_INFINITY) {}

  /** Resolves when the next request may go. */
  async turn(): Promise<void> {
    const now = performance.now();
    const at = Math.max(now, this.nextAt, this.pausedUntil);
    this.nextAt = at + 1000 / this.perSecond;
    if (at > now) await until(at - now);
    await this.resumed();
  }

  get isPaused(): boolean {
    return performance.now() < this.pausedUntil;
  }

  async resumed(): Promise<void> {
    while (this.isPaused) await until(this.pausedUntil - performance.now());
  }

  backOff(ms: number): void {
    // Refusals that come together have one cause.
    if (!this.isPaused) this.perSecond = Math.max(1, Math.min(FIRST_BACKED_OFF_RATE, this.perSecond / 2));
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + ms);
  }
}

/** How long a reply asks to wait before the next request, if it does. */
export function retryAfterMs(status: number, header: string | undefined): number | undefined {
  if (status !== 429 && !(status === 503 && header)) return undefined;
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(ms) ? 1000 : Math.max(0, ms);
}
