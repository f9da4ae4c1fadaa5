import { uniqBy } from 'es-toolkit/array';
import { omit } from 'es-toolkit/object';
import { play } from '../../../replayer/record/play.ts';
import type { ServedFile } from '../../browser/network/served-files.ts';
import type { Runner } from '../../browser/runner.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { ChangeSet, ProbedChange, Side } from '../../change/comparer.ts';
import type { Sides } from '../../change/functions.ts';
import { ComparerThread } from '../../change/thread.ts';
import type { ChangeCoverage, CodeChange, Target } from '../../model/change.ts';
import type { Trace } from '../../model/suite.ts';
import type { View } from '../../model/view.ts';
import type { Job } from '../run/job.ts';
import { ProbedRunner } from './probed-runner.ts';
import { ProbingRewriter } from './probing.ts';
import { ReplyComparison } from './reply-comparison.ts';
import { ServedCode } from './served-code.ts';

const SIDES = ['golden', 'candidate'] as const;

const NO_CHANGES: ChangeSet = {
  changes: [],
  targets: [],
  probes: { golden: new Map(), candidate: new Map() },
  selectors: [],
  functionKeys: new Map(),
};

/** Keeps the change set of two builds up to date as their tests load more of them, and knows what of it has run. */
export class ChangeTracker implements AsyncDisposable {
  /** It puts the probes into the tests that it runs. */
  readonly runner: ProbedRunner;
  readonly replies: ReplyComparison;
  changeSet = NO_CHANGES;
  /** Whether the probes have changed what a build does, and were taken out for good. */
  areProbesDropped = false;
  private readonly code: Sides<ServedCode>;
  private readonly thread = new ComparerThread();
  private readonly rewriters: Partial<Sides<ProbingRewriter>> = {};
  /** The golden build's files of a round that the candidate has yet to get. */
  private ahead: ServedFile[] = [];
  /** The changes that a stopped run had run. */
  private readonly ranBefore = new Set<string>();

  /** It must be made before a test has loaded either build. */
  constructor(
    private readonly job: Job,
    builds: Sides<Build>,
    private readonly steers: boolean,
  ) {
    const { workers, budget } = job;
    const codeOf = (build: Build): ServedCode => new ServedCode(build, job.filesOf(build), workers);
    this.code = { golden: codeOf(builds.golden), candidate: codeOf(builds.candidate) };
    this.runner = new ProbedRunner(workers);
    this.replies = new ReplyComparison(this.code, workers, budget);
  }

  get targets(): Target[] {
    return [...this.changeSet.targets, ...this.replies.targets];
  }

  /** Whether the golden build has served code that is still to be compared. */
  get hasNewCode(): boolean {
    return this.code.golden.hasNewCode;
  }

  /** Compares what the start pages load. */
  async begin(): Promise<void> {
    for (const side of SIDES) await this.code[side].loadStart();
    await this.update(false);
  }

  /** Takes in what has been served since the last call. With `isAhead`, the golden build has run one more round. */
  async update(isAhead: boolean): Promise<void> {
    const { code, thread } = this;
    const golden = this.ahead.splice(0);
    (isAhead ? this.ahead : golden).push(...(await code.golden.takeNew()));
    const files = { golden, candidate: await code.candidate.takeNew() };
    if (golden.length + files.candidate.length === 0) return;
    for (const side of SIDES) await code[side].add(files[side], side, thread);
    await Promise.all(SIDES.map((side) => code[side].addNamed(side, thread)));
    const changeSet = await thread.call('compareAnew', false);
    if (!changeSet) return;
    this.changeSet = changeSet;
    if (!this.areProbesDropped) for (const side of this.steers ? SIDES : (['candidate'] as const)) this.probe(side);
  }

  /** Loads both builds with their probes, and takes those out if the golden one then starts otherwise than in `start`. */
  async tryProbes(start: View): Promise<View | undefined> {
    if (!this.rewriters.golden) return undefined;
    const load = (runner: Runner, side: Side = 'golden'): Promise<View> =>
      runner.run(this.code[side].build, { impatient: true }, async ({ view }) => view);
    const isAsBefore = ({ observation: { crashes, state } }: View): boolean =>
      crashes.length === start.observation.crashes.length && state.length === start.observation.state.length;
    const [probed] = await Promise.all([load(this.runner), load(this.runner, 'candidate')]);
    if (isAsBefore(probed) || !isAsBefore(await load(this.job.workers)) || isAsBefore(await load(this.runner)))
      return probed;
    this.dropProbes();
    return undefined;
  }

  /** The probes that tests of the candidate have run so far. */
  runOnCandidate(): Set<number> {
    return new Set(this.runner.probesRunOn(this.code.candidate.build));
  }

  isProbed(): boolean {
    return this.runner.rewriters.size > 0;
  }

  dropProbes(): void {
    this.areProbesDropped = true;
    this.runner.rewriters.clear();
    this.job.events.emit({
      type: 'note',
      message: 'The app behaves differently with probes in its code, so the run goes on without them.',
    });
  }

  /** Each change, and whether a test of the candidate has run it. Nothing where that cannot be told. */
  coverage(): ChangeCoverage[] | undefined {
    if (this.areProbesDropped) return undefined;
    const ran = this.runOnCandidate();
    const ofCode = this.changeSet.changes.map((probed): ChangeCoverage => {
      const change = this.shown(probed);
      if (this.rewriters.candidate?.unheard.has(probed.script ?? ''))
        return { kind: 'script', file: change.file, ran: true };
      return { ...change, ran: ran.has(probed.probe) || this.ranBefore.has(JSON.stringify(change)) };
    });
    return [...uniqBy(ofCode, (change) => JSON.stringify(change)), ...this.replies.coverage()];
  }

  resume(earlier: readonly ChangeCoverage[]): void {
    for (const { ran, ...change } of earlier) if (ran) this.ranBefore.add(JSON.stringify(change));
  }

  /** The changes that the candidate runs in these steps of the golden build's trace, those of the last step first. */
  async changesRunBy(steps: Trace['steps'], expected: Trace): Promise<CodeChange[]> {
    const { build } = this.code.candidate;
    if (!this.runner.rewriters.has(build)) return [];
    const views = await this.runner.run(build, { impatient: true, replies: expected.replies }, async (session) => {
      await play(session, steps, expected);
      return session.views;
    });
    const ran = views
      .toReversed()
      .flatMap(({ probes = [] }) => this.changeSet.changes.filter(({ probe }) => probes.includes(probe)));
    return uniqBy(ran, ({ probe }) => probe).map((change) => this.shown(change));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.thread[Symbol.asyncDispose]();
  }

  private probe(side: Side): void {
    const { probes, selectors } = this.changeSet;
    const code = this.code[side];
    if (probes[side].size + selectors.length === 0) return;
    this.rewriters[side] = new ProbingRewriter(code, probes[side], selectors, this.rewriters[side]);
    this.runner.rewriters.set(code.build, this.rewriters[side]);
  }

  private shown(change: ProbedChange): CodeChange {
    return this.job.workers.shared.secrets.hideIn(omit(change, ['probe', 'script']));
  }
}
