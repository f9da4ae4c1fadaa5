import { uniqBy } from 'es-toolkit/array';
import { omit } from 'es-toolkit/object';
import { play } from '../../../replayer/record/play.ts';
import type { Runner } from '../../browser/runner.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { ChangeSet, ProbedChange, Side } from '../../change/comparer.ts';
import type { Sides } from '../../change/functions.ts';
import { ComparerThread } from '../../change/thread.ts';
import { Budget } from '../../model/budget.ts';
import type { ChangeCoverage, ChangeTarget, CodeChange } from '../../model/change.ts';
import type { Trace } from '../../model/suite.ts';
import type { View } from '../../model/view.ts';
import type { Job } from '../run/job.ts';
import { ProbedRunner } from './probed-runner.ts';
import { ProbingRewriter } from './probing.ts';
import { ReplyComparison } from './reply-comparison.ts';
import { fetchNamed, ServedCode } from './served-code.ts';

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

  /** The changes that a stopped run had run. */
  private readonly ranBefore = new Set<string>();

  /** It must be made before a test has loaded either build. */
  constructor(
    private readonly job: Job,
    builds: Sides<Build>,
    private readonly steers: boolean,
  ) {
    const { workers, budget } = job;
    const codeOf = (side: Side): ServedCode =>
      new ServedCode(builds[side], job.versions.filesOf(builds[side]), side, workers);
    this.code = { golden: codeOf('golden'), candidate: codeOf('candidate') };
    this.runner = new ProbedRunner(workers);
    this.replies = new ReplyComparison(this.code, workers, budget);
  }

  get targets(): ChangeTarget[] {
    return [...this.changeSet.targets, ...this.replies.targets];
  }

  /** Whether the golden build has served code that is still to be compared. */
  get hasNewCode(): boolean {
    return this.code.golden.hasNewCode;
  }

  /** Compares what the start pages load. */
  async begin(): Promise<void> {
    await this.beforeReplay();
    await this.update([]);
  }

  /** What the golden build serves from here on belongs to a round that the candidate has yet to get. */
  beforeReplay(): Promise<void> {
    return this.code.golden.collect();
  }

  /** Takes in what both builds have served for the same tests, of which these are the last. */
  async update(tests: readonly Trace[]): Promise<void> {
    const { code, thread } = this;
    await code.candidate.collect();
    const files = { golden: code.golden.takeCollected(), candidate: code.candidate.takeCollected() };
    if (files.golden.length + files.candidate.length === 0 || this.areProbesDropped) return;
    for (const side of SIDES) await code[side].handTo(thread, files[side]);
    await fetchNamed([code.golden, code.candidate], thread, this.job.budget);
    const changeSet = await thread.call('compareAnew');
    if (thread.hasEnded) this.dropProbes('The builds have too much code to compare, so the run goes on unaimed.');
    if (!changeSet) return;
    const known = new Set(this.changeSet.changes.map(({ probe }) => probe));
    this.changeSet = changeSet;
    for (const side of this.steers ? SIDES : (['candidate'] as const)) this.probe(side);
    // The tests that first loaded a script had no probes in it.
    if (changeSet.changes.some(({ probe }) => !known.has(probe)))
      await Promise.all(tests.map((test) => this.playProbed(test.steps, test, this.job.budget)));
  }

  /** Loads both builds with their probes, and takes those out if the golden one then starts otherwise than in `start`. */
  async tryProbes(start: View): Promise<View | undefined> {
    if (!this.rewriters.golden) return undefined;
    const load = (runner: Runner, side: Side = 'golden'): Promise<View> =>
      runner.run(
        this.code[side].build,
        { impatient: true, replies: this.job.versions.startReplies },
        async ({ view }) => view,
      );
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

  dropProbes(message = 'The app behaves differently with probes in its code, so the run goes on without them.'): void {
    this.areProbesDropped = true;
    this.runner.rewriters.clear();
    this.job.events.emit({ type: 'note', message });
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
    const views = await this.playProbed(steps, expected, new Budget());
    const ran = views
      .toReversed()
      .flatMap(({ probes = [] }) => this.changeSet.changes.filter(({ probe }) => probes.includes(probe)));
    return uniqBy(ran, ({ probe }) => probe).map((change) => this.shown(change));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.thread[Symbol.asyncDispose]();
  }

  private async playProbed(steps: Trace['steps'], expected: Trace, budget: Budget): Promise<readonly View[]> {
    const { build } = this.code.candidate;
    if (!this.runner.rewriters.has(build)) return [];
    const views = await this.runner.run(
      build,
      { impatient: true, replies: expected.replies, budget },
      async (session) => {
        await play(session, steps, expected, budget);
        return session.views;
      },
    );
    return views ?? [];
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
