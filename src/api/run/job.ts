import { difference } from 'es-toolkit/array';
import { Approvals } from '../../../oracles/index.ts';
import { Expectations } from '../../../replayer/plan/inputs/expectations.ts';
import { Noise } from '../../../replayer/record/noise.ts';
import { Comparator } from '../../../replayer/sources/comparator.ts';
import { Triage } from '../../../replayer/triage/triage.ts';
import type { Subjects } from '../../../replayer/triage/trials.ts';
import { deviceNamed } from '../../browser/devices.ts';
import { codeAmong } from '../../browser/network/served-files.ts';
import { Workers } from '../../browser/pool/workers.ts';
import { type Build, openBuild, refuseRedirectBetween } from '../../browser/targets/build.ts';
import { BuildSecrets } from '../../builds/secrets.ts';
import { withEnvironment } from '../../config/environment.ts';
import { GivenValues } from '../../config/given-values.ts';
import type { Options, ReportOptions, ShardOptions } from '../../config/options.ts';
import type { Config } from '../../config/schema.ts';
import { settingsToStore, typingOf } from '../../config/stored-settings.ts';
import type { ApprovedChange } from '../../model/approvals.ts';
import { Budget } from '../../model/budget.ts';
import type { Device } from '../../model/device.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Finding } from '../../model/finding.ts';
import type { FormSpec } from '../../model/form-spec.ts';
import { comparableAmong } from '../../model/properties/index.ts';
import type { Progress } from '../../model/run-event.ts';
import type { Recording } from '../../model/suite.ts';
import { VERSION } from '../../model/version.ts';
import { readApprovals } from '../../store/approvals.ts';
import type { Resumable } from '../../store/paths.ts';
import { TestStore } from '../../store/test-store.ts';
import type { Call } from './call.ts';
import { type Checkpoint, Checkpoints, digestOf } from './checkpoints.ts';
import { RunEvents } from './events.ts';
import { resolvedExcludes } from './exclusion.ts';
import { formSpecsOf } from './form-specs.ts';
import type { Effort } from './result.ts';
import { checkSources } from './result-sources.ts';
import { configOf, optionsAsStored, settingsOf } from './settings.ts';
import { BuildVersions } from './versions.ts';

/** The browsers, builds and budget of one call. Disposing of it leaves no browser and no server running. */
export class Job implements AsyncDisposable {
  readonly workers: Workers;
  readonly versions: BuildVersions;
  readonly given: GivenValues;
  readonly events: RunEvents;
  readonly store = new TestStore();
  /** The config's, where it has the key. */
  readonly devices: Device[] | undefined;
  /** Where an earlier run of the same job was stopped. */
  earlier: Checkpoint | undefined;
  approved: ApprovedChange[] = [];
  private comparator: Comparator | undefined;
  private readonly builds: Build[] = [];

  private constructor(
    readonly config: Config,
    readonly formSpecs: readonly FormSpec[],
    readonly noise: Noise,
    readonly budget: Budget,
    private readonly options: Options & ShardOptions,
    private readonly call: Call,
    private readonly startedAt: number,
  ) {
    const { headed, connect, browser, signal } = options;
    // A browser's requests are told apart only by which test is running in it.
    // Windows on one screen share its clipboard.
    const workers = browser || (headed && !connect?.length) ? 1 : config.workers;
    this.devices = config.devices?.map(deviceNamed);
    this.workers = new Workers({ config: { ...config, workers }, headed, connect, browser, signal });
    this.versions = new BuildVersions(this.workers);
    this.events = call.events;
    const bases = [
      ...formSpecs.flatMap(({ base }) => Object.entries(base)),
      ...Object.entries(config.fields).map(([name, { blocks }]) => [name, blocks?.[0]]),
    ];
    this.given = GivenValues.of(config, Object.fromEntries(bases));
  }

  static async start(
    options: Options & Pick<ReportOptions, 'started'>,
    call: Call = { events: new RunEvents(options) },
    recording?: Recording,
  ): Promise<Job> {
    const startedAt = performance.now();
    const settings = await settingsOf(options, recording && [recording]);
    const { config, values } = withEnvironment(settings.config, process.env);
    const job = new Job(
      config,
      await formSpecsOf(config),
      new Noise(settings.rules),
      Budget.of(config.budget),
      options,
      call,
      startedAt,
    );
    if (config.approvals) job.approved = await readApprovals(config.approvals);
    for (const value of [...values, ...(options.started?.secrets ?? [])]) job.workers.shared.secrets.add(value);
    return job;
  }

  /** A job that takes a recording's tests as they were recorded. */
  static async replaying(recording: Recording, options: Options, call?: Call): Promise<Job> {
    const backend = backendOf(recording, options);
    const job = await Job.start(
      { ...optionsAsStored(options, recording), seed: recording.seed, backend },
      call,
      recording,
    );
    job.workers.shared.typing = typingOf(recording);
    job.workers.shared.replaysVersion1 = !recording.settings;
    for (const property of recording.settings?.properties ?? []) job.workers.shared.properties.add(property);
    for (const key of recording.background) job.workers.shared.background.add(key);
    job.noise.restore(recording.masks);
    job.workers.shared.excludes.close();
    job.workers.shared.onFonts = (fonts): void => job.leaveOutLayout([recording.settings?.fonts, fonts]);
    return job;
  }

  /** With other fonts, a text may be cut or a list scroll where nothing has changed. */
  private leaveOutLayout(fonts: readonly (string | undefined)[]): void {
    const { compare } = this.noise;
    const properties = comparableAmong(compare.properties, fonts);
    const others = difference(compare.properties, properties).join(' and ');
    if (!others) return;
    this.noise.compare = { ...compare, properties };
    const message = `The recording was made with other fonts, so ${others} are not compared. Record where you replay, or use "guirip check".`;
    this.events.emit({ type: 'note', message });
  }

  /** The tests, with all that a later job needs to replay them. */
  recordingOf(tests: Recording['tests']): Recording {
    const background = [...this.workers.shared.background].sort();
    const { typing, fonts } = this.workers.shared;
    const settings = { ...settingsToStore(this.config), fonts, typing, exclude: resolvedExcludes(this.config) };
    return { settings, seed: this.config.seed, background, masks: this.noise.all, tests };
  }

  /** From now on, a test that sends a row of a table reads that form's logs, files and commands. */
  readSources({ started }: Pick<ReportOptions, 'started'>): void {
    const { formSpecs, given, workers } = this;
    if (formSpecs.every(({ sources }) => sources.length === 0)) return;
    checkSources(formSpecs, given, this.config);
    const hideVariables = started?.hideSecrets ?? new BuildSecrets({}, []).hide;
    const hide = (text: string): string => hideVariables(workers.shared.secrets.hide(text));
    this.comparator = new Comparator(new Expectations(formSpecs, given), { hide, copyOf: started?.copyOf });
    workers.watcher = this.comparator;
  }

  triageOf(subjects: Subjects): Triage {
    const expectations = new Expectations(this.formSpecs, this.given);
    return new Triage(subjects, this.noise, this.budget, expectations, new Approvals(this.approved));
  }

  /** Unlike `config`, it has the names of the environment's secrets and not their values. */
  get configAsWritten(): Config {
    return configOf(this.options);
  }

  get effort(): Effort {
    const seconds = Math.round((performance.now() - this.startedAt) / 100) / 10;
    return { events: this.workers.shared.gestures, seconds };
  }

  async open(target: string): Promise<Build> {
    const build = await openBuild(target);
    this.builds.push(build);
    await this.workers.admit(build);
    if (this.call.progressIn) this.versions.filesOf(build);
    for (const other of this.builds) refuseRedirectBetween(other, build);
    return build;
  }

  /** Looks for the progress of the same command on the same `subject`. Its budget and workers may differ. */
  async resume(command: Resumable, subject: unknown, golden?: Build): Promise<void> {
    const folder = this.call.progressIn;
    if (!folder) return;
    const { budget: _budget, workers: _workers, http, ...config } = this.configAsWritten;
    const checkpoints = new Checkpoints(
      folder,
      command,
      digestOf([
        VERSION,
        config,
        http.headers,
        http.credentials?.username,
        this.formSpecs,
        this.approved,
        this.noise.oracles.map(String),
        this.options.shard,
        subject,
      ]),
      () => golden && codeAmong(this.versions.servedBy(golden)),
    );
    this.events.on('checkpoint', (state) => checkpoints.save(state));
    this.earlier = await checkpoints.load();
    if (golden && !(await this.versions.stillServes(golden, this.earlier?.goldenCode))) this.earlier = undefined;
    if (this.earlier) this.report('resume', 0, 0);
  }

  report(stage: Progress['stage'], done: number, queued: number, findings: readonly Finding[] = []): void {
    // Tests that were under way may still end after an abort, and a listener may itself abort.
    this.options.signal?.throwIfAborted();
    const progress = { stage, done, queued, findings, budgetLeftMs: this.budget.leftMs };
    this.events.emit({ type: 'progress', progress });
    this.options.signal?.throwIfAborted();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.comparator?.[Symbol.asyncDispose](), this.workers[Symbol.asyncDispose]()]);
    for (const build of this.builds) build[Symbol.dispose]();
    // Only a run that has failed leaves this to be done, and its own error says more than the reset's.
    await this.workers.servers.leaveClean().catch((error) => {
      if (!(error instanceof GuiripError)) throw error;
      process.emitWarning(error.message);
    });
  }
}

function backendOf({ tests }: Recording, options: Options): Options['backend'] {
  if (tests.some(({ replies }) => replies)) return 'recorded';
  if (options.backend !== 'recorded') return 'live';
  throw new GuiripError(
    'bad-config',
    'The config asks for a recorded backend, and the recording holds no replies. Run "guirip record" again.',
  );
}
