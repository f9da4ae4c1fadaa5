/** What a step must wait for on the browser's side. Each thing is waited for until its patience runs out. */
export class PendingWork {
  /** Goes up with each new hold, which tells whether anything began in the meantime. */
  begun = 0;
  private readonly timers = new Map<unknown, NodeJS.Timeout>();
  private waiters: (() => void)[] = [];

  hold(key: unknown, patienceMs: number): void {
    clearTimeout(this.timers.get(key));
    this.timers.set(
      key,
      setTimeout(() => this.release(key), patienceMs),
    );
    this.begun++;
  }

  release(key: unknown): void {
    clearTimeout(this.timers.get(key));
    this.timers.delete(key);
    if (this.timers.size === 0) for (const wake of this.waiters.splice(0)) wake();
  }

  releaseAll(): void {
    for (const key of [...this.timers.keys()]) this.release(key);
  }

  async cleared(): Promise<void> {
    if (this.timers.size > 0) await new Promise<void>((resolve) => this.waiters.push(resolve));
  }
}
