import { mock } from 'node:test';
import { test as base } from '@playwright/test';
import { EvidenceCollector } from '../../replayer/evidence/collector.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { check } from '../../src/index.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { foundIn, UNHURRIED } from './product.ts';
import { type App, SimulatedRunner } from './simulated-runner.ts';

/** Tests in which the library runs on simulated apps: no browser starts, and nothing is requested. */
export const test = base.extend({
  /** Gives a target for the golden or the faulty build of an app. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  simulate: async ({}, use) => {
    const builds = new Map();
    const runners = new WeakMap();
    mock.method(Workers.prototype, 'admit', async () => {});
    mock.method(Workers.prototype, 'run', function (...args) {
      return getOrCreate(runners, this, () => new SimulatedRunner(builds, this)).run(...args);
    });
    // There is no page to take pictures of, or to try a spec's locators on.
    mock.method(EvidenceCollector.prototype, 'collect', async function () {
      return { shots: {}, specPlan: await this.fromRecords() };
    });
    await use((app: App, faulty = false) => {
      const target = `http://localhost/simulated-${builds.size}/`;
      builds.set(target, { app, faulty });
      return target;
    });
    mock.reset();
  },

  /** Checks the app's faulty build against its golden one, by default with each event once. */
  compare: ({ simulate }, use) =>
    use(async (app: App, options = {}) => {
      const { result } = await check(simulate(app), simulate(app, true), {
        ...UNHURRIED,
        criterion: 'events',
        ...options,
      });
      return { ...result, found: foundIn(result) };
    }),
});
