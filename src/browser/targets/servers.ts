import { getOrCreate } from '../../model/collections.ts';
import type { Shared } from '../pool/shared.ts';
import type { Build, Instance } from './build.ts';
import { resetServer } from './reset.ts';

/** One test's use of a site. */
export interface Lease extends Disposable {
  instance: Instance;
  /** Resets the server if it may have been written to. */
  clean(): Promise<void>;
  noteWrite(): void;
}

/** An instance of a build with data of its own, or else the number of an instance. */
type Lane = Instance | number;

/**
 * Deals the instances of a build out to tests. With a reset, a lane takes one test at a time. The nth instances of
 * all builds are one lane, since two builds may share a database, until a build is shown to have its own.
 */
export class Servers {
  private readonly busy = new Set<Lane>();
  private readonly separate = new Set<Build>();
  private readonly waiting: (() => void)[] = [];
  /** For each lane, the sites that have been reset since its last write. */
  private readonly cleaned = new Map<Lane, Set<Instance>>();
  private readonly written = new Set<Build>();
  private readonly dirty = new Set<Instance>();
  private readonly resets = new Set<Promise<void>>();
  private dealt = 0;

  constructor(private readonly shared: Shared) {}

  hasWritten(build: Build): boolean {
    return this.written.has(build);
  }

  /** For a build that shares no data with another. No test may be running. */
  setApart(build: Build): void {
    this.separate.add(build);
    this.cleaned.clear();
  }

  /** A test that is served a recording reaches no backend, and needs no lane. */
  async take(build: Build, reachesBackend: boolean): Promise<Lease> {
    const reset = reachesBackend ? this.shared.config.reset : undefined;
    const index = reset ? await this.takeLane(build) : this.dealt++ % build.instances.length;
    const instance = build.instances[index] ?? build.instances[0];
    const lane = this.laneOf(build, index);
    const cleaned = getOrCreate(this.cleaned, lane, () => new Set<Instance>());
    return {
      instance,
      clean: async (): Promise<void> => {
        if (!reset || cleaned.has(instance)) return;
        // Ctrl-C also ends a reset command, which leaves the instance to the last reset.
        const resetting = resetServer(reset, instance, this.shared).then(() => void this.dirty.delete(instance));
        this.resets.add(resetting);
        await resetting.finally(() => this.resets.delete(resetting));
        cleaned.add(instance);
      },
      noteWrite: (): void => {
        cleaned.clear();
        this.dirty.add(instance);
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
    // An abort may have left a test in the midst of its reset.
    await Promise.allSettled(this.resets);
    for (const instance of this.dirty) {
      this.dirty.delete(instance);
      if (reset) await resetServer(reset, instance, this.shared);
    }
  }

  private laneOf(build: Build, index: number): Lane {
    return (this.separate.has(build) && build.instances[index]) || index;
  }

  /** Gives the number of the instance whose lane it has taken. */
  private async takeLane(build: Build): Promise<number> {
    for (;;) {
      const free = build.instances.findIndex((_, index) => !this.busy.has(this.laneOf(build, index)));
      if (free >= 0) {
        this.busy.add(this.laneOf(build, free));
        return free;
      }
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
  }
}
