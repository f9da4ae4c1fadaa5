import { EvidenceCollector } from '../../../replayer/evidence/collector.ts';
import { haveSeparateData, upToFirstWrite } from '../../../replayer/record/separate-data.ts';
import { familySpotOf } from '../../../replayer/triage/causes.ts';
import { SharedRuns } from '../../../replayer/triage/shared-runs.ts';
import type { Suspect, Triage } from '../../../replayer/triage/triage.ts';
import type { Subjects } from '../../../replayer/triage/trials.ts';
import type { BrowserSession } from '../../browser/session/session.ts';
import type { Options, ReportOptions } from '../../config/options.ts';
import type { CodeChange } from '../../model/change.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Finding, Verdict } from '../../model/finding.ts';
import { remembered } from '../../model/on-demand.ts';
import type { RecordedTest, Trace } from '../../model/suite.ts';
import { findingSpec } from '../../report/spec/file.ts';
import type { ChangeTracker } from '../change/change-tracker.ts';
import type { Checkpoint } from './checkpoints.ts';
import type { CandidateRun, RunEvidence } from './events.ts';
import type { Job } from './job.ts';
import { startOf } from './start-page.ts';

/** A trace costs a second and up to megabytes, and nobody opens more than a few. */
const MOST_TRACES = 20;

/** Not every write shows on the page that its test ends on. */
const MOST_DATA_CHECKS = 3;

/** The candidate's side of a run: it replays tests, and turns their differences into findings with evidence. */
export class Comparison {
  readonly triager: Triage;
  private byFinding = new Map<string, Evidence>();
  private readonly positions: ReadonlyMap<Trace, number> | undefined;
  private readonly changes: ChangeTracker | undefined;
  /** By a finding's id, the changes that its steps run. */
  private readonly changedCode = new Map<string, CodeChange[]>();
  /** How many changes were known then. */
  private namedFor = 0;
  /** What the candidate did in the tests that it took whole. */
  private readonly traces = new Map<Trace, RecordedTest>();
  private readonly runs: SharedRuns;
  private candidateVersion = '';
  private dataChecksLeft = MOST_DATA_CHECKS;

  /** `positions` has the tests' places in their recording, where they are not taken in its order. */
  constructor(
    private readonly job: Job,
    private readonly subjects: Subjects<BrowserSession>,
    private readonly options: Options & ReportOptions & { finding?: Finding },
    { positions, changes }: { positions?: ReadonlyMap<Trace, number>; changes?: ChangeTracker } = {},
  ) {
    this.positions = positions;
    this.changes = changes;
    this.triager = job.triageOf({ ...subjects, probes: changes });
    const isReset = job.config.reset !== undefined;
    this.runs = new SharedRuns({
      play: (test) => this.triager.replay(test),
      traceOf: (test) => this.traces.get(test),
      isServerUnchanged: () => isReset || !job.workers.hasWritten(subjects.candidate),
      mustRun: (test) => !isReset && needsServer(test),
    });
  }

  /** The tests that have been judged, each as far as the candidate took it. */
  get judged(): RecordedTest[] {
    return this.triager.judged;
  }

  get evidence(): RunEvidence {
    const { candidate, golden } = this.subjects;
    return { byFinding: this.byFinding, start: startOf(golden ? [candidate, golden] : [candidate]) };
  }

  get candidateRun(): CandidateRun {
    return { version: this.candidateVersion, traces: [...this.traces.values()] };
  }

  /** With a reset, the builds take turns until a test's write shows that each has its own data. No test may be running. */
  async detectSeparateData(tests: readonly RecordedTest[]): Promise<void> {
    const { workers, config, budget } = this.job;
    const { golden, candidate } = this.subjects;
    const writing = tests.map(upToFirstWrite).find(Boolean);
    const takeTurns = config.reset && config.backend === 'live' && workers.count > 1 && golden && golden !== candidate;
    if (!takeTurns || !writing || golden.instances.length > 1 || this.dataChecksLeft === 0 || budget.spent) return;
    this.dataChecksLeft--;
    if (!(await haveSeparateData(writing, workers, golden, candidate))) return;
    this.dataChecksLeft = 0;
    workers.servers.setApart(candidate);
  }

  replay(tests: readonly RecordedTest[]): Promise<(Trace | undefined)[]> {
    return this.runs.playAll(tests);
  }

  compare(tests: readonly RecordedTest[], traces: readonly (Trace | undefined)[]): Suspect[] {
    for (const [index, test] of tests.entries()) {
      const trace = traces[index];
      if (trace?.steps.length === test.steps.length)
        this.traces.set(test, this.job.store.keep({ ...trace, row: [], ran: [], stuck: undefined }));
    }
    return this.triager.compareAll(tests, traces, this.positions);
  }

  async triage(suspects: readonly Suspect[]): Promise<void> {
    await this.triager.pursueAll(suspects);
    await this.nameChangedCode();
  }

  /** Replays, compares and triages tests that are in no round. */
  async examine(tests: readonly RecordedTest[]): Promise<void> {
    await this.triage(this.compare(tests, await this.replay(tests)));
  }

  verdict(): Verdict {
    const { finding } = this.options;
    const verdict = finding ? verdictOn(finding, this.triager) : this.triager.verdict();
    const changes = this.changes?.coverage();
    return { ...verdict, findings: verdict.findings.map(this.withChangedCode), ...(changes && { changes }) };
  }

  /** Takes pictures, a trace and a spec of each finding that is new since the last call, where those are wanted. */
  async collectEvidence(): Promise<void> {
    const { out, evidence: wanted } = this.options;

    await this.nameChangedCode();
    if (out === undefined && wanted === undefined) return;
    const collected = this.triager.cases().map(async ({ finding, symptom: { trial }, reach }, index) => {
      const known = this.byFinding.get(finding.id);
      if (known) return [finding.id, { ...known, reach }] as const;
      const all = out !== undefined || wanted === 'all';
      const collector = new EvidenceCollector(finding, trial, this.job.noise);
      const evidence = {
        ...(await collector.collect(this.subjects, { trace: all && index < MOST_TRACES, spec: all })),
        reach,
      };
      this.emitEvidence(this.withChangedCode(finding), evidence, all);
      return [finding.id, evidence] as const;
    });
    this.byFinding = new Map(await Promise.all(collected));
  }

  /** Counts what a stopped run has passed on this same version of the candidate. Gives the tests that are left. */
  async resume(tests: readonly RecordedTest[], candidateVersion: string): Promise<RecordedTest[]> {
    const { job, triager } = this;
    this.candidateVersion = candidateVersion;
    const passed = job.earlier?.passed;
    if (
      passed?.candidate === candidateVersion &&
      (await job.versions.stillServes(this.subjects.candidate, passed.served))
    ) {
      triager.countAsPassed(passed.tests.flatMap((index) => tests[index] ?? []));
      this.changes?.resume(passed.changes ?? []);
    }
    return tests.filter((test) => !triager.examined.has(test));
  }

  /** The tests that a resumed run need not take again. */
  passed(tests: readonly RecordedTest[]): Checkpoint['passed'] {
    const passed = tests.flatMap((test, index) => (this.triager.passed.has(test) && !needsServer(test) ? index : []));
    return {
      candidate: this.candidateVersion,
      served: this.job.versions.servedBy(this.subjects.candidate),
      tests: passed,
      changes: this.changes?.coverage(),
    };
  }

  private async nameChangedCode(): Promise<void> {
    const { changes, changedCode } = this;
    if (!changes) return;
    if (this.namedFor !== changes.changeSet.changes.length) changedCode.clear();
    this.namedFor = changes.changeSet.changes.length;
    for (const { finding, symptom } of this.triager.cases().filter(({ finding: { id } }) => !changedCode.has(id)))
      changedCode.set(finding.id, await changes.changesRunBy(finding.steps, symptom.trial.expected));
  }

  private readonly withChangedCode = (finding: Finding): Finding => {
    const changedCode = this.changedCode.get(finding.id) ?? [];
    return changedCode.length > 0 ? { ...finding, changedCode } : finding;
  };

  private emitEvidence(finding: Finding, { shots, specPlan, trace }: Evidence, withSpec: boolean): void {
    const settings = { config: this.job.configAsWritten, start: this.evidence.start };
    const spec = withSpec ? findingSpec(finding, specPlan, settings) : undefined;
    this.job.events.emit({ type: 'evidence', finding, shots, spec, trace });
  }
}

/** For the replay of one finding. Others may lie on the way to it, and count only where they may hide it. */
function verdictOn({ steps, differences }: Finding, triage: Triage): Verdict {
  const isCutShort = triage.judged.some((test) => test.steps.length < steps.length);
  const spots = new Set(differences.map(familySpotOf));
  const own = triage
    .cases()
    .filter(({ reach }) => isCutShort || reach.knocksOn || reach.spots.some((spot) => spots.has(spot)));
  return { ...triage.verdict(), findings: own.map(({ finding }) => finding), traceability: undefined };
}

/** What a server does with a POST, or writes to its log, cannot be asked again without the test. */
const needsServer = remembered(
  (test) => !test.replies && (upToFirstWrite(test) !== undefined || test.observations.some(({ results }) => results)),
);
