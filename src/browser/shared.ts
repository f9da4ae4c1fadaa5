import { getOrCreate } from '../model/collections.ts';
import type { Config } from '../model/config.ts';
import { Secrets } from '../model/secrets.ts';
import { Throttle } from './throttle.ts';

/** What all tabs of a run share. */
export class Shared {
  /** Polls and streams that no step waits for. */
  readonly background = new Set<string>();
  readonly secrets = new Secrets();
  readonly throttle: Throttle;
  gestures = 0;
  private readonly interned = new Map<string, unknown>();

  constructor(readonly config: Config) {
    this.throttle = new Throttle(config.http.requestsPerSecond);
  }

  /** Parses a line from a page, less its secrets. Equal lines give one object, which compares by reference. */
  intern(line: string): unknown {
    return getOrCreate(this.interned, line, () => {
      const value = this.secrets.hideIn(JSON.parse(line));
      return getOrCreate(this.interned, JSON.stringify(value), () => value);
    });
  }

  /** Lines that came during a login may hold what was not yet known to be secret. */
  forgetLines(): void {
    this.interned.clear();
  }
}
