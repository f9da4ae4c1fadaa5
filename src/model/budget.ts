import { GuiripError } from './errors.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const PART = /(\d+(?:\.\d+)?) ?(ms|s|m|h)(?:ec(?:ond)?|in(?:ute)?|our|r)?s? ?/g;

/** Milliseconds from `90s`, `5m` or `1h 30m`; undefined for anything else, a bare number included. */
export function parseDuration(text: string): number | undefined {
  const spelled = text.trim().toLowerCase();
  if (spelled.replace(PART, '') !== '') return undefined;
  const ms = [...spelled.matchAll(PART)].reduce(
    (sum, [, count, unit]) => sum + Number(count) * (UNIT_MS[unit ?? ''] ?? 0),
    0,
  );
  return ms > 0 ? ms : undefined;
}

/** The time that a job may still take. */
export class Budget {
  private end: number;

  constructor(ms = Number.POSITIVE_INFINITY) {
    this.end = performance.now() + ms;
  }

  static of(duration: string | undefined): Budget {
    if (duration === undefined) return new Budget();
    const ms = parseDuration(duration);
    if (ms === undefined) {
      throw new GuiripError(
        'bad-option',
        `"${duration}" is no duration. Give a number and a unit, such as 90s, 5m or 1h.`,
      );
    }
    return new Budget(ms);
  }

  get leftMs(): number {
    return Math.max(0, this.end - performance.now());
  }

  get spent(): boolean {
    return this.leftMs === 0;
  }

  /** A budget for a part of the job, out of what is left. */
  share(fraction: number): Budget {
    return new Budget(this.leftMs * fraction);
  }
}
