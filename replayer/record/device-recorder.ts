import { minBy, uniqBy } from 'es-toolkit/array';
import type { Aim } from '../../ripper/aim/aim.ts';
import { DeviceRunner } from '../../ripper/devices/device-runner.ts';
import { deviceWithin, isWithin } from '../../ripper/devices/responsiveness.ts';
import { Explorer, type RipProgress } from '../../ripper/explore/explorer.ts';
import { ModelBuilder } from '../../ripper/explore/model-builder.ts';
import { TIERS } from '../../ripper/explore/priority.ts';
import type { Budget } from '../../src/model/budget.ts';
import { type Device, deviceInWords, parseDevice, widthRangeOf } from '../../src/model/device.ts';
import { type Batches, type RecordedTest, stepsIn } from '../../src/model/suite.ts';
import { Allowance } from './allowance.ts';

/** Of all steps. It is larger while a changed style rule applies on a device alone, and has not matched there. */
const SHARE = { usual: 0.12, aimed: 0.5 };

/** A test's two loads cost as much as so many steps. */
const STEPS_IN_LOADS = 8;

/** Each device gets this share of what the one before it gets. */
const NEXT_DEVICE = 0.4;

const MOST_FOR_RULES = 3;

/** How far the search has got on each device. */
export type DeviceProgress = Record<string, { rip: RipProgress; steps: number }>;

interface DeviceSearch {
  runner: DeviceRunner;
  explorer: Explorer;
  steps: number;
}

/** Maps the app on other devices too, in turns with the search in the config's own window. */
export class DeviceRecorder {
  private readonly searches = new Map<string, DeviceSearch>();
  private readonly allowance = new Allowance();

  /** `named` are the config's devices. Without any, the app's own breakpoints and listeners choose them. */
  constructor(
    private readonly main: Explorer,
    private readonly budget: Budget,
    private readonly source: {
      named?: readonly Device[];
      earlier?: DeviceProgress;
      aim(): Aim | undefined;
      enter(tests: readonly RecordedTest[]): void;
    },
  ) {}

  get isDone(): boolean {
    return this.devices().every((device) => !this.hasWork(device));
  }

  bookmark(): DeviceProgress {
    const own = Array.from(this.searches, ([name, { explorer, steps }]) => [name, { rip: explorer.bookmark(), steps }]);
    return { ...this.source.earlier, ...Object.fromEntries(own) };
  }

  /** With `finishes`, the devices get what is left of the budget once the others are done. */
  async *beside(others: Batches, finishes: () => boolean): Batches {
    if (this.forRules().length > 0) yield* this.round();
    for await (const batch of others) {
      this.allowance.earn(stepsIn(batch), this.forRules().length > 0 ? SHARE.aimed : SHARE.usual);
      yield batch;
      if (this.allowance.isDue) yield* this.round();
    }
    while (finishes() && !this.isDone && !this.budget.spent) yield* this.round();
  }

  private async *round(): Batches {
    const turns = this.devices().map((device, index) => ({
      device,
      turn: (this.searches.get(deviceInWords(device))?.steps ?? 0) / NEXT_DEVICE ** index,
    }));
    const { device } =
      minBy(
        turns.filter((one) => this.hasWork(one.device)),
        ({ turn }) => turn,
      ) ?? {};
    if (!device || this.budget.spent) return;
    const search = await this.searchOn(device);
    const aim = this.forRules().some(({ width }) => width === device.width) ? this.source.aim() : undefined;
    const walks = await search.explorer.walk(
      this.budget,
      aim && search.explorer.promiseOf(aim) > 0 ? aim : undefined,
      1,
    );
    const tests = walks.map((test) => search.runner.wholeOf(test));
    search.steps += stepsIn(tests) + STEPS_IN_LOADS;
    this.allowance.spend(stepsIn(tests) + STEPS_IN_LOADS);
    this.source.enter(tests);
    if (tests.length > 0) yield tests;
  }

  /** The lesser actions do the same in any window, and are left to the main search. */
  private hasWork(device: Device): boolean {
    const search = this.searches.get(deviceInWords(device));
    return !search || search.explorer.tier > TIERS.lesser;
  }

  private devices(): Device[] {
    const { width } = this.main.ripContext.runner.config.page.viewport;
    const own = this.source.named ?? this.main.responsiveness.devicesBeside(width);
    const begun = Object.keys(this.source.earlier ?? {}).map(parseDevice);
    return uniqBy([...this.forRules(), ...own, ...begun], deviceInWords);
  }

  /** The devices on which changed rules apply that the config's window never shows, for as long as they have not matched. */
  private forRules(): Device[] {
    const { width } = this.main.ripContext.runner.config.page.viewport;
    const { named } = this.source;
    const hasMatched = (probe = -1): boolean =>
      [...this.searches.values()].some(({ explorer }) => explorer.codeRuns.hasRun(probe));
    const ranges = (this.source.aim()?.targets ?? []).flatMap(({ media, probe }) =>
      media && !hasMatched(probe) ? widthRangeOf(media) : [],
    );
    const devices = ranges
      .filter((range) => !isWithin(width, range) && range.min <= range.max)
      .flatMap((range) => (named ? (named.find((one) => isWithin(one.width, range)) ?? []) : deviceWithin(range)));
    return uniqBy(devices, deviceInWords)
      .slice(0, MOST_FOR_RULES)
      .filter((device) => this.hasWork(device));
  }

  private async searchOn(device: Device): Promise<DeviceSearch> {
    const name = deviceInWords(device);
    const known = this.searches.get(name);
    if (known) return known;
    const { runner: inner, build, modelBuilder: main } = this.main.ripContext;
    const { rip, steps = 0 } = this.source.earlier?.[name] ?? {};
    const runner = new DeviceRunner(inner, device);
    const explorer = new Explorer({
      runner,
      build,
      modelBuilder: new ModelBuilder(inner.config, rip?.model, main.given),
    });
    if (rip) explorer.resume(rip);
    else await explorer.begin();
    const search = { runner, explorer, steps };
    this.searches.set(name, search);
    return search;
  }
}
