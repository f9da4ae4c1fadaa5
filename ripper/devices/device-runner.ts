import type { Runner, RunOptions, Session, Test, WidgetFinder } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import { describeAction, type Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { type Device, deviceInWords } from '../../src/model/device.ts';
import type { Observation } from '../../src/model/state.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import type { View } from '../../src/model/view.ts';

/** Begins each test by switching to a device, and hides that step, so that an explorer sees an app of its own. */
export class DeviceRunner implements Runner {
  readonly config: Runner['config'];
  readonly excludes: Runner['excludes'];
  readonly learned: Runner['learned'];
  private readonly step: Step;
  /** For what a test showed first on the device, what it showed before. */
  private readonly loads = new WeakMap<Observation, Observation>();

  constructor(
    private readonly inner: Runner,
    device: Device,
  ) {
    ({ config: this.config, excludes: this.excludes, learned: this.learned } = inner);
    const action = { gesture: 'device', value: deviceInWords(device) } as const;
    this.step = { event: describeAction(action), ...action, label: describeAction(action) };
  }

  run<T>(build: Build, options: RunOptions & { budget: Budget }, test: Test<T>): Promise<T | undefined>;
  run<T>(build: Build, options: RunOptions, test: Test<T>): Promise<T>;
  run<T>(build: Build, options: RunOptions, test: Test<T>): Promise<T> {
    return this.inner.run(build, { ...options, goesTo: undefined }, async (session) => {
      const { observation } = session.view;
      await session.take(this.step);
      this.loads.set(session.view.observation, observation);
      return test(new AfterFirstStep(session));
    });
  }

  hasWritten(build: Build): boolean {
    return this.inner.hasWritten(build);
  }

  /** The test as any runner takes it. Its events are no part of the main model, so it has no row. */
  wholeOf(test: RecordedTest): RecordedTest {
    const loads = test.observations.slice(0, 1).flatMap((first) => this.loads.get(first) ?? []);
    return {
      ...test,
      row: [],
      ran: [],
      steps: [this.step, ...test.steps],
      observations: [...loads, ...test.observations],
    };
  }
}

class AfterFirstStep implements Session {
  constructor(private readonly whole: Session) {}

  get steps(): readonly Step[] {
    return this.whole.steps.slice(1);
  }

  get views(): readonly View[] {
    return this.whole.views.slice(-1 - this.steps.length);
  }

  get view(): View {
    return this.whole.view;
  }

  get stuck(): string | undefined {
    return this.whole.stuck;
  }

  get ended(): boolean {
    return this.whole.ended;
  }

  take(step: Step, findWidget?: WidgetFinder): Promise<boolean> {
    return this.whole.take(step, findWidget);
  }

  trace(): Trace {
    return { ...this.whole.trace(), steps: this.steps, observations: this.views.map(({ observation }) => observation) };
  }

  awaitsWithheld(): Promise<boolean> {
    return this.whole.awaitsWithheld();
  }
}
