import { setTimeout as pause } from 'node:timers/promises';
import type { SourceCheck } from '../../oracles/index.ts';
import type { TestWatch, Watcher } from '../../src/browser/runner.ts';
import type { Instance } from '../../src/browser/targets/build.ts';
import type { Step } from '../../src/model/action.ts';
import type { StartedBuilds } from '../../src/model/builds.ts';
import { placeOfSource } from '../../src/model/result-source.ts';
import { isTimingTest } from '../../src/model/timing.ts';
import type { View } from '../../src/model/view.ts';
import type { Expectations } from '../plan/inputs/expectations.ts';
import { openSource } from './open.ts';
import { ReadWriteLock } from './read-write-lock.ts';
import { SourceWatch } from './watch.ts';

export interface ComparatorSettings extends Partial<Pick<StartedBuilds, 'copyOf'>> {
  hide: (text: string) => string;
}

/**
 * Reads the results of a table's row from logs, files and commands. Any test may write to those, and any two instances
 * may share them. So a row is sent while no other test runs, and once what the earlier ones caused has had time to come.
 */
export class Comparator implements Watcher, AsyncDisposable {
  private readonly lock = new ReadWriteLock();
  private readonly closing = new AbortController();
  private reading: Promise<View | undefined> | undefined;
  /** When a step was last taken whose results nobody waited for. An earlier run may have taken one just now. */
  private unwatchedAt = performance.now();

  constructor(
    private readonly expectations: Expectations,
    private readonly settings: ComparatorSettings,
  ) {}

  async watch(instance: Instance, readsResults: boolean): Promise<TestWatch> {
    let leave = await this.lock.take('together');
    let mayStillWrite = false;
    return {
      step: async (steps, take): Promise<View | undefined> => {
        const { checks, isWhole } = this.expectations.sourceChecksFor(steps);
        // A test that is run again starts anew here.
        if (mayStillWrite && steps.length === 1) this.unwatchedAt = performance.now();
        mayStillWrite = true;
        // A request that is failed or held back has no expected results.
        if (!readsResults || checks.length === 0 || isTimingTest(steps)) return take();
        if (wasSentBefore(steps)) this.unwatchedAt = performance.now();
        leave();
        leave = await this.lock.take('alone');
        this.reading = this.takeAndRead(checks, instance, take);
        const view = await this.reading;
        if (!isWhole) this.unwatchedAt = performance.now();
        mayStillWrite = false;
        leave();
        leave = await this.lock.take('together');
        return view;
      },
      [Symbol.dispose]: (): void => {
        if (mayStillWrite) this.unwatchedAt = performance.now();
        leave();
      },
    };
  }

  /** Ends the waits and the commands that are under way. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.reading]);
  }

  private async takeAndRead(
    checks: readonly SourceCheck[],
    instance: Instance,
    take: () => Promise<View | undefined>,
  ): Promise<View | undefined> {
    const { signal } = this.closing;
    const { hide, copyOf } = this.settings;
    const withinMs = Math.max(...checks.map(({ source }) => source.withinMs));
    await pause(Math.max(0, this.unwatchedAt + withinMs - performance.now()), undefined, { signal });

    const opened = checks.map((check) => {
      const reader = openSource(check.source, { instance, inputs: check.inputs, signal, copyOf });
      return { reader, watch: new SourceWatch(check, reader, hide, signal) };
    });
    try {
      await allEnded(opened.map(({ watch }) => watch.begin()));
      const view = await take();
      if (!view || view.blocked || view.observation.state.length === 0) return view;
      const results = await allEnded(
        opened.map(async ({ watch }) => [placeOfSource(watch.check.source), await watch.result()]),
      );
      return { ...view, observation: { ...view.observation, results: Object.fromEntries(results) } };
    } finally {
      await Promise.all(opened.map(({ reader }) => reader[Symbol.asyncDispose]()));
    }
  }
}

function wasSentBefore(steps: readonly Step[]): boolean {
  return steps.slice(0, -1).some(({ event, expects }) => !expects && event === steps.at(-1)?.event);
}

/** As `Promise.all`, but no command outlasts the failure of another. */
async function allEnded<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
