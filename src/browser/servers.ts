import { getOrCreate } from '../model/collections.ts';
import type { Build, Site } from './build.ts';
import { resetServer } from './reset.ts';
import type { Shared } from './shared.ts';

/** One test's use of a site. */
export interface Turn extends Disposable {
  site: Site;
  /** Resets the server if it may have been written to. */
  clean(): Promise<void>;
  noteWrite(): void;
}

/**
 * Deals the instances of a build out to tests. With a reset, a lane takes one test at a time. The nth instances of
 * all builds are one lane, since two builds may share a database.
 */
export class Servers {
  private readonly busy = new Set<number>();
  private readonly waiting: (() => void)[] = [];
  /** For each lane, the sites that have been reset since its last write. */
  private readonly cleaned = new Map<number, Set<Site>>();
  private readonly written = new Set<Build>();
  private readonly dirty = new Set<Site>();
  private dealt = 0;

  constructor(private readonly shared: Shared) {}

  hasWritten(build: Build): boolean {
    return this.written.has(build);
  }

  /** A test that is served a recording reaches no backend, and needs no lane. */
  async take(build: Build, reachesBackend: boolean): Promise<Turn> {
    const reset = reachesBackend ? this.shared.config.reset : undefined;
    const lane = reset ? await this.freeLane(build) : this.dealt++ % build.sites.length;
    const site = build.sites[lane] ?? build.sites[0];
    const cleaned = getOrCreate(this.cleaned, lane, () => new Set<Site>());
    return {
      site,
      clean: async (): Promise<void> => {
        if (!reset || cleaned.has(site)) return;
        this.dirty.delete(site);
        await resetServer(reset, site, this.shared);
        cleaned.add(site);
      },
      noteWrite: (): void => {
        cleaned.clear();
        this.dirty.add(site);
        this.written.add(build);
      },
      [Symbol.dispose]: (): void => {
        if (!reset) return;
        this.busy.delete(lane);
        for (const wake of this.waiting.splice(0)) wake();
      },
    };
  }

  /** Undoes what the last tests wrote. */
  async leaveClean(): Promise<void> {
    const { reset } = this.shared.config;
    for (const site of this.dirty) {
      this.dirty.delete(site);
      if (reset) await resetServer(reset, site, this.shared);
    }
  }

  private async freeLane({ sites }: Build): Promise<number> {
    for (;;) {
      const lane = sites.findIndex((_, index) => !this.busy.has(index));
      if (lane >= 0) {
        this.busy.add(lane);
        return lane;
      }
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
  }
}
