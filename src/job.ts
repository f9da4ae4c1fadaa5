import { Noise } from '../replayer/noise.ts';
import { Catalog } from '../ripper/catalog.ts';
import { Explorer } from '../ripper/explorer.ts';
import { checkNames } from '../ripper/guidance.ts';
import { type Build, openBuild } from './browser/build.ts';
import { Workers } from './browser/workers.ts';
import { Budget } from './model/budget.ts';
import type { Config } from './model/config.ts';
import { GuiripError } from './model/errors.ts';
import type { Finding } from './model/finding.ts';
import type { Model } from './model/gui.ts';
import type { Options, Progress } from './model/options.ts';
import { settingsOf } from './settings.ts';

/** What one call of the library works with. Disposing of it leaves no browser and no server running. */
export class Job implements AsyncDisposable {
  readonly workers: Workers;
  private readonly builds: Build[] = [];

  private constructor(
    readonly config: Config,
    readonly noise: Noise,
    readonly budget: Budget,
    private readonly options: Options,
    private readonly startedAt: number,
  ) {
    this.workers = new Workers({ config, headed: options.headed, writes: options.writes });
  }

  static async start(options: Options): Promise<Job> {
    const startedAt = performance.now();
    const { config, rules } = await settingsOf(options);
    return new Job(config, new Noise(rules), Budget.of(config.budget), options, startedAt);
  }

  get seconds(): number {
    return Math.round((performance.now() - this.startedAt) / 100) / 10;
  }

  async open(target: string): Promise<Build> {
    const build = await openBuild(target);
    this.builds.push(build);
    return build;
  }

  report(stage: Progress['stage'], done: number, queued: number, findings: readonly Finding[] = []): void {
    this.options.onProgress?.({ stage, done, queued, findings, budgetLeftMs: this.budget.leftMs });
  }

  /** Rips the build within the budget, or takes up a model that was ripped before. */
  async rip(build: Build, budget: Budget, model?: Model): Promise<Explorer> {
    const catalog = new Catalog(this.config, model);
    const explorer = new Explorer({ workers: this.workers, build, catalog });
    for (const key of model?.background ?? []) this.workers.shared.background.add(key);
    if (!model) await this.explore(explorer, budget);
    checkNames(explorer.model(), this.config);
    return explorer;
  }

  private async explore(explorer: Explorer, budget: Budget): Promise<void> {
    const { build, catalog } = explorer.ground;
    const report = (): void => this.report('rip', catalog.events.size, explorer.waiting);
    report();
    await explorer.begin();
    await explorer.explore(budget, report);
    explorer.adoptUntried();
    if ([...catalog.events.values()].every(({ gesture }) => gesture === 'reload')) throw noEvents(build, explorer);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.workers[Symbol.asyncDispose]();
    for (const build of this.builds) await build[Symbol.asyncDispose]();
  }
}

function noEvents({ target }: Build, explorer: Explorer): GuiripError {
  if (explorer.waiting > 0)
    return new GuiripError(
      'not-enough-tested',
      `The budget ran out before an event of ${target} was found. Give a larger --budget.`,
    );
  const [skipped] = explorer.model().skipped;
  const [crash] = explorer.crashesAtLoad;
  const hint = crash
    ? ` (on loading: ${crash.message})`
    : skipped
      ? ` (${skipped.event} was left out because ${skipped.reason})`
      : '';
  return new GuiripError(
    'no-events',
    `${target} has no events to perform${hint}. Run with --headed to see what loads, or use "guirip snapshot" for a page without controls.`,
  );
}
