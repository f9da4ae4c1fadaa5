import type { ChangeSource } from '../../../replayer/record/aimed-recorder.ts';
import { Aim } from '../../../ripper/aim/aim.ts';
import { codeMapOf, rowsToChanges } from '../../../ripper/aim/code-map.ts';
import type { Explorer } from '../../../ripper/explore/explorer.ts';
import { addressesOfLinks } from '../../../ripper/explore/links.ts';
import type { CodeMap } from '../../model/change.ts';
import type { RecordedTest, Row } from '../../model/suite.ts';
import type { ChangeTracker } from './change-tracker.ts';

/** What a check knows of its changes, for the search: from the builds, and from the map of earlier runs. */
export class Aiming implements ChangeSource {
  private readonly givenRows = new Set<string>();
  /** As of the last round's end, so that no race with the candidate's tests changes a choice. */
  private runOnCandidate: ReadonlySet<number> = new Set();
  private warmedFor: unknown;
  private rounds = 0;

  constructor(
    private readonly tracker: ChangeTracker,
    private readonly explorer: Explorer,
    private readonly earlier: CodeMap,
  ) {}

  async begin(): Promise<void> {
    const { start, codeRuns } = this.explorer;
    const probed = start && (await this.tracker.tryProbes(start));
    if (probed) codeRuns.note([], [probed], () => false);
    this.runOnCandidate = this.tracker.runOnCandidate();
  }

  aim(): Aim {
    return new Aim(this.tracker.targets, this.explorer.codeRuns, this.runOnCandidate);
  }

  get hasNewCode(): boolean {
    return this.tracker.hasNewCode;
  }

  takeKnownRows(): Row[] {
    const { changeSet } = this.tracker;
    if (this.warmedFor === changeSet) return [];
    this.warmedFor = changeSet;
    const rows = rowsToChanges(this.earlier, this.aim(), changeSet.functionKeys);
    return rows.filter((row) => !this.givenRows.has(String(row)) && this.givenRows.add(String(row)));
  }

  takeUnseenPages(): string[] {
    return this.tracker.replies.takeUnseenPages();
  }

  beforeReplay(): Promise<void> {
    return this.tracker.beforeReplay();
  }

  /** Between two rounds. The servers are asked after the first, second, fourth and so on, since each pass costs two loads. */
  async update(batch: readonly RecordedTest[], tests: readonly RecordedTest[]): Promise<void> {
    await this.tracker.update(batch);
    this.runOnCandidate = this.tracker.runOnCandidate();
    if (Number.isInteger(Math.log2(++this.rounds)))
      await this.tracker.replies.compare(() => addressesOfLinks(this.explorer.learner, tests));
  }

  /** Whether every change has run, and no kind of page is left whose code has not been compared. */
  isCovered(): boolean {
    const { frontier, modelBuilder } = this.explorer.learner;
    const isNewPage = (route: string | undefined): boolean =>
      route !== undefined && modelBuilder.windows.familiarityOf(route) === 'new';
    return (
      this.tracker.coverage()?.every(({ ran }) => ran) === true &&
      ![...frontier.waiting.values()].some(({ leadsTo }) => isNewPage(leadsTo))
    );
  }

  /** Nothing if the golden build had no probes. */
  codeMap(): CodeMap | undefined {
    const { functionKeys: keys, probes } = this.tracker.changeSet;
    const { codeRuns: runs } = this.explorer;
    if (runs.byEvent.size === 0) return undefined;
    return codeMapOf(
      { scripts: [...probes.golden.keys()], events: this.explorer.model().events, runs, keys },
      this.earlier,
    );
  }
}
